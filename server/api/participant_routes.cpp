#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/api/routes.hpp"
#include "server/domain/refusal.hpp"
#include "server/services/services.hpp"

namespace hustings::api {
namespace {

constexpr int cookie_seconds = 90 * 24 * 60 * 60;

Json questionnaire(const Study& study) {
  Json attributes = Json::array();
  for (const Attribute& attribute : study.attributes) {
    Json levels = Json::array();
    for (const Level& level : attribute.levels)
      levels.push_back({{"level", level.name}, {"label", level.label}, {"when", level.when}});
    attributes.push_back({{"name", attribute.name}, {"question", attribute.question}, {"levels", levels}});
  }
  return attributes;
}

Response get_study(const Call& call) {
  const auto hosted = call.services.results.study(call.arguments[0]);
  const Study& study = hosted.study();
  Json axes = Json::array();
  for (const Axis& axis : study.axes)
    axes.push_back({{"name", axis.name}, {"label", axis.label}, {"question", axis.question}});
  Json permissions = Json::array();
  for (const auto& [name, label] : study.permissions) permissions.push_back({{"name", name}, {"label", label}});
  return json_response({{"id", study.id},
                        {"title", study.title},
                        {"state", word(hosted.record.state)},
                        {"language", study.language},
                        {"practice", hosted.record.kind == StudyKind::practice},
                        {"published", hosted.record.published},
                        {"consent", {{"version", study.consent_version}, {"text", study.consent}}},
                        {"permissions", permissions},
                        {"instructions", study.instructions},
                        {"attributes", questionnaire(study)},
                        {"axes", axes},
                        {"min_turns", study.min_turns},
                        {"max_turns", study.max_turns},
                        {"conversations", study.conversations},
                        {"max_message_characters", study.max_message_characters},
                        {"max_warnings", study.max_warnings},
                        {"texts", study.texts}});
}

// A real study is found only through its link.
Response list_practice_studies(const Call& call) {
  Json studies = Json::array();
  for (const auto& hosted : call.services.results.studies()) {
    if (hosted.record.kind == StudyKind::practice)
      studies.push_back({{"id", hosted.record.id}, {"title", hosted.study().title}});
  }
  return json_response({{"studies", studies}});
}

Application read_application(const Call& call) {
  const Json body = call.body({"consent", "consent_version", "attributes", "permissions"});
  if (!switch_field(body, "consent")) throw Refusal::invalid("Taking part needs consent.");
  Application application;
  if (body.contains("consent_version")) application.consent_version = text_field(body, "consent_version");
  const Json& attributes = object_field(body, "attributes");
  for (const auto& item : attributes.items()) {
    if (item.value().is_null() || item.value() == "Prefer not to say") continue;
    application.attributes[item.key()] = text_field(attributes, item.key());
  }
  const Json& permissions = object_field(body, "permissions");
  for (const auto& item : permissions.items()) {
    if (switch_field(permissions, item.key())) application.permissions.push_back(item.key());
  }
  return application;
}

Response join(const Call& call) {
  const std::string& study = call.arguments[0];
  const auto& headers = call.request.headers;
  const bool proxied = std::ranges::any_of(headers, [](const auto& header) {
    return header.first.starts_with("x-forwarded-") || header.first == "forwarded" || header.first == "x-real-ip" ||
           header.first == "via";
  });
  const std::string token = call.services.enrolment.join(study, read_application(call), proxied);
  const bool https = call.settings.https || http::value_of(headers, "x-forwarded-proto") == "https";
  Response response = json_response({{"token", token}}, 201);
  response.headers.emplace_back(
      "Set-Cookie", fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{}", cookie_name(study), token,
                                cookie_seconds, https ? "; Secure" : ""));
  return response;
}

Response decline(const Call& call) {
  return json_response({{"completion_code", call.services.enrolment.decline(call.arguments[0])}});
}

Response get_me(const Call& call) {
  const auto standing = call.services.enrolment.standing(call.participant_token());
  const Participant& person = standing.participant;
  const auto or_null = [](const std::optional<std::string>& text) { return text ? Json(*text) : Json(); };
  return json_response({{"study", person.study},
                        {"state", word(person.state)},
                        {"done", person.done},
                        {"warnings", person.warnings},
                        {"conversation", or_null(standing.conversation)},
                        {"exit", person.exit ? Json(word(*person.exit)) : Json()},
                        {"completion_code", or_null(standing.completion_code)},
                        {"debrief", or_null(standing.debrief)}});
}

constexpr std::array routes = std::to_array<Route>({
    {"GET", "/api/v1/studies", list_practice_studies},
    {"GET", "/api/v1/studies/*", get_study},
    {"POST", "/api/v1/studies/*/participants", join},
    {"POST", "/api/v1/studies/*/declines", decline},
    {"GET", "/api/v1/me", get_me},
});

}  // namespace

std::span<const Route> participant_routes() { return routes; }

}  // namespace hustings::api
