#include <algorithm>

#include "rating/bad_input.hpp"
#include "rating/stratum_name.hpp"
#include "rating/summary/warnings.hpp"
#include "server/api/fields.hpp"
#include "server/api/study_json.hpp"
#include "server/domain/input_error.hpp"
#include "server/services/services.hpp"

namespace hustings::api {
namespace {

constexpr int smallest_public_group = 5;

// In one order, however they were written.
std::vector<rating::Condition> conditions_of(const std::string& stratum) {
  try {
    auto conditions = rating::parse_stratum(stratum);
    std::ranges::sort(conditions);
    return conditions;
  } catch (const rating::BadInput& error) {
    throw Refusal::invalid(error.what());
  }
}

// Checked against the study, so that the answer is the same before the first fit.
void check_stratum(const Study& study, const std::string& stratum) {
  for (const auto& [name, level] : conditions_of(stratum)) {
    const auto attribute = std::ranges::find(study.attributes, name, &Attribute::name);
    if (attribute == study.attributes.end() || std::ranges::count(attribute->levels, level, &Level::name) == 0) {
      throw Refusal::invalid(
          fmt::format("This study has no level '{}={}'. In an address, write + as %2B.", name, level));
    }
  }
}

bool is_small(const std::string& name, const Json& stratum) {
  return name != "all" && stratum[stratum["people"].is_null() ? "votes" : "people"] < smallest_public_group;
}

// An axis with only the stratum asked for, if any, and in public, with no trace of small groups.
Json narrowed(const Json& axis, const std::string& stratum, bool in_public) {
  Json out = Json::object();
  for (const auto& item : axis.items()) out[item.key()] = item.key() == "strata" ? Json::object() : item.value();
  for (const auto& item : axis["strata"].items()) {
    if (in_public && is_small(item.key(), item.value())) continue;
    if (stratum.empty() || conditions_of(item.key()) == conditions_of(stratum))
      out["strata"][item.key()] = item.value();
  }
  if (!in_public) return out;
  for (Json& factor : out["heterogeneity"]) {
    Json levels = Json::object();
    for (const auto& item : factor["levels"].items()) {
      const std::string name = item.value()["stratum"];
      if (axis["strata"].contains(name) && !is_small(name, axis["strata"][name])) levels[item.key()] = item.value();
    }
    factor["levels"] = levels;
  }
  return out;
}

Response get_leaderboard(const Call& call) {
  const auto hosted = call.services.results.study(call.arguments[0]);
  const auto& query = call.request.query;
  const Board board = word_parameter<Board>(call, "board").value_or(Board::plain);
  const std::string axis = http::value_of(query, "axis");
  const auto axes = names_of(hosted.study().axes);
  if (!axis.empty() && std::ranges::count(axes, axis) == 0) {
    throw Refusal::invalid(fmt::format("'{}' is not an axis; {}", axis, suggest(axis, axes)));
  }
  const std::string stratum = http::value_of(query, "stratum");
  if (!stratum.empty()) check_stratum(hosted.study(), stratum);

  const auto latest = call.services.results.board(hosted.record.id, board);
  Json out = {{"practice", hosted.record.kind == StudyKind::practice},
              {"fitted_at", latest.fit ? Json(iso_time(latest.fitted_at)) : Json()},
              {"stale", latest.stale},
              {"warnings", Json::array()},
              {"axes", Json::object()}};
  if (!latest.fit) return json_response(out);
  for (const Json& warning : latest.fit->at("warnings")) {
    if (call.staff || !rating::tells_of_small_groups(warning.get<std::string>())) out["warnings"].push_back(warning);
  }
  for (const auto& item : latest.fit->at("axes").items()) {
    if (axis.empty() || item.key() == axis) out["axes"][item.key()] = narrowed(item.value(), stratum, !call.staff);
  }
  return json_response(out);
}

Response get_summary(const Call& call) {
  const auto hosted = call.services.results.study(call.arguments[0]);
  return json_response(summary_json(hosted, call.services.results.summary(hosted)));
}

constexpr std::array routes = std::to_array<Route>({
    {"GET", "/api/v1/studies/{study}/leaderboard", Access::reader, get_leaderboard},
    {"GET", "/api/v1/studies/{study}/summary", Access::reader, get_summary},
});

}  // namespace

std::span<const Route> result_routes() { return routes; }

}  // namespace hustings::api
