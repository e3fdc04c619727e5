#pragma once

#include <string>
#include <vector>

#include "llm_clients/client.hpp"

namespace hustings::llm {

struct HttpRequest {
  std::string url;
  std::vector<std::string> headers;  // "Name: value"
  std::string body;
};

// `settings` have had their defaults filled. An empty key sends none.
HttpRequest make_http_request(ModelSettings settings, const Request& request, const std::string& key);

}  // namespace hustings::llm
