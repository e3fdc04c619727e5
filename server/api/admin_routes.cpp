#include <nlohmann/json.hpp>

#include "server/api/routes.hpp"
#include "server/api/summary_json.hpp"
#include "server/domain/refusal.hpp"
#include "server/services/services.hpp"
#include "server/support/metrics.hpp"

namespace hustings::api {
namespace {

Json study_entry(const Call& call, const services::HostedStudy& hosted) {
  auto accounts = call.services.results.accounts(hosted);
  const auto benched = call.services.providers.benched(hosted.record.id);
  const auto cap = hosted.study().spending.study;
  Json entry = summary_json(hosted, call.services.results.summary(hosted));
  entry["version"] = hosted.record.version;
  for (const auto& [exit, code] : accounts.codes) entry["completion_codes"][word(exit)] = code;
  entry["spent"] = in_currency(accounts.total_spent);
  entry["spend_cap"] = cap ? Json(in_currency(*cap)) : Json();
  for (Json& model : entry["models"]) {
    const std::string name = model["name"];
    model["spent"] = in_currency(accounts.spent[name]);
    model["benched"] = benched.contains(name);
  }
  return entry;
}

Response list_studies(const Call& call) {
  call.require_admin();
  Json studies = Json::array();
  for (const auto& hosted : call.services.results.studies()) studies.push_back(study_entry(call, hosted));
  return json_response({{"studies", studies}});
}

Response put_state(const Call& call) {
  call.require_admin();
  const auto state = from_word<StudyState>(text_field(call.body({"state"}), "state"));
  if (!state || state == StudyState::draft) throw Refusal::invalid("'state' must be open, paused or closed.");
  call.services.results.set_state(call.arguments[0], *state);
  return json_response(study_entry(call, call.services.results.study(call.arguments[0])));
}

Response put_published(const Call& call) {
  call.require_admin();
  call.services.results.set_published(call.arguments[0], switch_field(call.body({"published"}), "published"));
  return json_response(study_entry(call, call.services.results.study(call.arguments[0])));
}

Response get_metrics(const Call& call) {
  call.require_admin();
  return {200, {{"Content-Type", "text/plain; version=0.0.4"}, {"Cache-Control", "no-store"}}, metrics::exposition()};
}

Response get_health(const Call& call) {
  call.services.results.studies();  // Throws if the database cannot be read.
  return json_response({{"status", "ok"}});
}

constexpr std::array routes = std::to_array<Route>({
    {"GET", "/api/v1/admin/studies", list_studies},
    {"PUT", "/api/v1/admin/studies/*/state", put_state},
    {"PUT", "/api/v1/admin/studies/*/published", put_published},
    {"GET", "/metrics", get_metrics},
    {"GET", "/healthz", get_health},
});

}  // namespace

std::span<const Route> admin_routes() { return routes; }

}  // namespace hustings::api
