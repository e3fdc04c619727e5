#pragma once

#include <span>

#include "server/api/api.hpp"
#include "server/support/json.hpp"

namespace hustings::api {

using http::Response;

// One request on its way to a handler. Its members throw Refusal.
struct Call {
  services::Services& services;
  const Settings& settings;
  const http::Request& request;
  std::vector<std::string> arguments;  // What each * of the route matched.

  std::string participant_token() const;
  bool from_admin() const;
  void require_admin() const;

  // A JSON object with no other fields than these. An empty body is an empty object.
  Json body(const std::vector<std::string>& fields) const;
};

struct Route {
  std::string_view method;
  std::string_view pattern;
  Response (*handler)(const Call&);
};

std::span<const Route> participant_routes();
std::span<const Route> conversation_routes();
std::span<const Route> result_routes();
std::span<const Route> admin_routes();
std::span<const Route> page_routes();

Response json_response(const Json& body, int status = 200);

// The field, which must be there and be of that type.
std::string text_field(const Json& object, const std::string& name);
bool switch_field(const Json& object, const std::string& name);

// An absent field is an empty object.
const Json& object_field(const Json& object, const std::string& name);

std::string cookie_name(const std::string& study);

}  // namespace hustings::api
