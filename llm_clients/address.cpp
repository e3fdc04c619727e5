#include "llm_clients/address.hpp"

#include <memory>

#include <arpa/inet.h>
#include <curl/curl.h>

namespace hustings::llm {

std::optional<Address> Address::parse(const std::string& url) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
  if (curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK) return std::nullopt;
  const auto part = [&](CURLUPart which) {
    char* text = nullptr;
    curl_url_get(parsed.get(), which, &text, 0);
    const std::unique_ptr<char, decltype(&curl_free)> owner(text, curl_free);
    return std::string(text == nullptr ? "" : text);
  };
  return Address{.scheme = part(CURLUPART_SCHEME),
                 .host = part(CURLUPART_HOST),
                 .port = part(CURLUPART_PORT),
                 .path = part(CURLUPART_PATH),
                 .query = part(CURLUPART_QUERY),
                 .has_user = !(part(CURLUPART_USER) + part(CURLUPART_PASSWORD)).empty(),
                 .has_fragment = !part(CURLUPART_FRAGMENT).empty()};
}

bool Address::is_loopback() const {
  in_addr number{};
  return host == "localhost" || host == "[::1]" ||
         (inet_pton(AF_INET, host.c_str(), &number) == 1 && host.starts_with("127."));
}

}  // namespace hustings::llm
