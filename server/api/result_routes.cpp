#include <algorithm>

#include "rating/stratum_name.hpp"
#include "server/api/explorer_json.hpp"
#include "server/api/fields.hpp"
#include "server/api/study_json.hpp"
#include "server/formats/fit/findings_json.hpp"
#include "server/formats/fit/result.hpp"
#include "server/services/services.hpp"

namespace hustings::api {
namespace {

// An axis with only the stratum asked for, if any, and with no trace of small groups.
Json narrowed(const Json& axis, const std::string& stratum, const std::function<bool(const std::string&)>& is_small) {
  Json out = Json::object();
  for (const auto& item : axis.items()) out[item.key()] = item.key() == "strata" ? Json::object() : item.value();
  for (const auto& item : axis["strata"].items()) {
    if (!is_small(item.key()) && (stratum.empty() || rating::is_same_stratum(item.key(), stratum)))
      out["strata"][item.key()] = item.value();
  }
  for (Json& factor : out["heterogeneity"]) {
    Json levels = Json::object();
    for (const auto& item : factor["levels"].items()) {
      if (!is_small(item.value()["stratum"])) levels[item.key()] = item.value();
    }
    factor["levels"] = levels;
    // With one level left, its standout mirrors the hidden ones'.
    if (factor["standout"].is_object() && (levels.size() < 2 || is_small(factor["standout"]["stratum"])))
      factor["standout"] = nullptr;
  }
  return out;
}

Response get_leaderboard(const Call& call) {
  const services::Exploration exploration = exploration_of(call);
  const auto& hosted = exploration.hosted();
  const std::string axis = http::value_of(call.request.query, "axis");
  const std::string stratum = http::value_of(call.request.query, "stratum");
  exploration.checked_axis(axis);
  exploration.checked_stratum(stratum);

  Json out = {{"practice", hosted.record.kind == StudyKind::practice}};
  out.update(stamp_json(exploration));
  out.update(formats::warnings_json(exploration.warnings()));
  out["sampled_part"] = population_json(exploration);
  const auto& retired = exploration.lineup().retired_rows();
  out["retired"] = retired;
  Json& axes = out["axes"] = Json::object();
  if (!exploration.latest().fit) return json_response(out);
  for (const auto& item : exploration.latest().fit->result->at("axes").items()) {
    if (!axis.empty() && item.key() != axis) continue;
    Json& shown = axes[item.key()] =
        narrowed(item.value(), stratum, [&](const std::string& name) { return exploration.hides(item.key(), name); });
    if (stratum.empty() || !shown["strata"].empty()) continue;
    const auto drawn = exploration.boards(item.key(), {stratum}, rating::Weighting::population);
    if (!drawn[0].unavailable) shown["strata"][stratum] = formats::stratum_json(drawn[0].result, retired);
  }
  return json_response(out);
}

Response get_summary(const Call& call) {
  const auto hosted = call.services.results.study(call.arguments[0]);
  return json_response(summary_json(hosted, call.services.results.summary(hosted)));
}

}  // namespace

std::span<const Route> result_routes() {
  static constexpr std::array routes = std::to_array<Route>({
      {"GET", "/api/v1/studies/{study}/leaderboard", Access::reader, get_leaderboard},
      {"GET", "/api/v1/studies/{study}/summary", Access::reader, get_summary},
  });
  return routes;
}

}  // namespace hustings::api
