#pragma once

#include <optional>
#include <string>

namespace hustings::llm {

// The parts of a URL as libcurl reads them, so that what is checked is what is called. Each is still percent-encoded.
struct Address {
  std::string scheme;
  std::string host;
  std::string port;
  std::string path;
  std::string query;
  bool has_user = false;
  bool has_fragment = false;

  static std::optional<Address> parse(const std::string& url);

  bool is_loopback() const;
};

}  // namespace hustings::llm
