#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <strings.h>

#include "server/api/routes.hpp"
#include "server/domain/input_error.hpp"
#include "server/domain/refusal.hpp"
#include "server/support/secrets.hpp"

namespace hustings::api {
namespace {

constexpr int max_depth = 8;
constexpr int max_values = 1000;

std::string bearer_token(const http::Request& request) {
  constexpr std::string_view scheme = "Bearer ";
  const std::string header = http::value_of(request.headers, "authorization");
  return strncasecmp(header.c_str(), scheme.data(), scheme.size()) == 0 ? header.substr(scheme.size()) : "";
}

Refusal malformed(const std::string& message) { return {Refusal::Kind::malformed, "malformed_json", message}; }

}  // namespace

std::string cookie_name(const std::string& study) { return "hustings_" + study; }

std::string Call::participant_token() const {
  if (request.headers.contains("authorization")) return bearer_token(request);
  const std::string study = http::value_of(request.headers, "hustings-study");
  if (!study.empty()) return http::value_of(request.cookies, cookie_name(study));
  std::string token;
  for (const auto& [name, value] : request.cookies) {
    if (!name.starts_with(cookie_name(""))) continue;
    if (!token.empty())
      throw Refusal::unauthorized("You have joined several studies. Name one in the header Hustings-Study.");
    token = value;
  }
  return token;
}

bool Call::from_admin() const {
  return !settings.admin_token.empty() && same_secret(bearer_token(request), settings.admin_token);
}

void Call::require_admin() const {
  if (!from_admin()) throw Refusal::unauthorized("This needs the admin token.");
}

Json Call::body(const std::vector<std::string>& fields) const {
  if (request.body.empty()) return Json::object();
  int values = 0;
  const auto within_limits = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > max_depth || ++values > max_values)
      throw malformed("The body is nested too deep, or has too many values.");
    return true;
  };
  Json parsed = Json::parse(request.body, within_limits, false);
  if (parsed.is_discarded()) throw malformed("The body is not valid JSON in UTF-8.");
  if (!parsed.is_object()) throw Refusal::invalid("The body must be a JSON object.");
  for (const auto& item : parsed.items()) {
    if (std::ranges::count(fields, item.key()) > 0) continue;
    throw Refusal::invalid(
        fmt::format("'{}' is not a field of this request; {}", item.key(), suggest(item.key(), fields)));
  }
  return parsed;
}

std::string text_field(const Json& object, const std::string& name) {
  if (!object.contains(name) || !object[name].is_string())
    throw Refusal::invalid(fmt::format("'{}' must be text.", name));
  return object[name];
}

bool switch_field(const Json& object, const std::string& name) {
  if (!object.contains(name) || !object[name].is_boolean()) {
    throw Refusal::invalid(fmt::format("'{}' must be true or false.", name));
  }
  return object[name];
}

const Json& object_field(const Json& object, const std::string& name) {
  static const Json empty = Json::object();
  if (!object.contains(name)) return empty;
  if (!object[name].is_object()) throw Refusal::invalid(fmt::format("'{}' must be an object.", name));
  return object[name];
}

Response json_response(const Json& body, int status) {
  return {status,
          {{"Content-Type", "application/json"}, {"Cache-Control", "no-store"}},
          body.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

}  // namespace hustings::api
