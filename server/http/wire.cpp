#include "server/http/wire.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/pchars.hpp>
#include <fmt/format.h>

namespace hustings::http {
namespace {

namespace beast = boost::beast;

// Browsers leave characters such as { and | in a query as they are, and so does a platform's unfilled placeholder.
std::string with_query_escaped(std::string_view target) {
  const auto is_hex = [&](std::size_t at) {
    return at < target.size() && std::isxdigit(static_cast<unsigned char>(target[at])) != 0;
  };
  std::string escaped(target.substr(0, target.find('?')));
  for (std::size_t at = escaped.size(); at < target.size(); ++at) {
    const char c = target[at];
    const bool fits = boost::urls::pchars(c) || c == '?' || c == '/' || (c == '%' && is_hex(at + 1) && is_hex(at + 2));
    escaped += fits ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return escaped;
}

}  // namespace

std::optional<Request> to_request(const beast::http::request_header<>& message) {
  const std::string target = with_query_escaped(message.target());
  const auto url = boost::urls::parse_origin_form(target);
  if (!url) return std::nullopt;
  Request request;
  request.method = message.method_string();
  for (const auto& segment : url->segments()) {
    if (!segment.empty()) request.path.push_back(segment);
  }
  request.trailing_slash = !request.path.empty() && url->encoded_path().ends_with('/');
  for (const auto& parameter : url->params()) request.query[parameter.key] = parameter.value;
  for (const auto& field : message) {
    request.headers[boost::to_lower_copy(std::string(field.name_string()))] = field.value();
  }
  // One at a time, since Beast stops at the first odd value, and other sites on this host set cookies too.
  const std::string cookies = ";" + value_of(request.headers, "cookie");
  for (auto at = cookies.find(';'); at != std::string::npos; at = cookies.find(';', at + 1)) {
    const beast::http::param_list cookie(std::string_view(cookies).substr(at, cookies.find(';', at + 1) - at));
    for (const auto& [name, value] : cookie) request.cookies[name] = value;
  }
  return request;
}

std::string head_of(const Response& response, Framing framing) {
  const std::string reason = beast::http::obsolete_reason(beast::http::int_to_status(response.status));
  std::string head = fmt::format("HTTP/1.1 {} {}\r\n", response.status, reason);
  for (const auto& [name, value] : response.headers) head += fmt::format("{}: {}\r\n", name, value);
  if (!response.events) {
    head +=
        fmt::format("Content-Length: {}\r\n",
                    response.download ? response.download->size : response.body.size() + response.lasting_body.size());
  } else if (framing.chunked) {
    head += "Transfer-Encoding: chunked\r\n";
  }
  return head + (framing.keep_alive ? "\r\n" : "Connection: close\r\n\r\n");
}

}  // namespace hustings::http
