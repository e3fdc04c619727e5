// Between our messages and HTTP's.
#pragma once

#include <optional>

#include <boost/beast/http/message.hpp>

#include "server/http/message.hpp"

namespace hustings::http {

// Without its body. Nothing when the target is not a URL.
std::optional<Request> to_request(const boost::beast::http::request_header<>& message);

// How a response goes on the wire. An HTTP/1.0 client, as nginx is by default, knows no chunks.
struct Framing {
  bool keep_alive = false;
  bool chunked = false;
  bool head_only = false;
};

std::string head_of(const Response& response, Framing framing);

}  // namespace hustings::http
