#include "server/api/summary_json.hpp"

#include <nlohmann/json.hpp>

namespace hustings::api {
namespace {

// Models that have left the roster are still listed.
Json models_json(const Study& study, std::map<std::string, storage::ModelTally> tallies) {
  for (const auto& name : study.contestants()) tallies[name];
  const auto or_null = [](const std::optional<std::int64_t>& value) { return value ? Json(*value) : Json(); };
  Json models = Json::array();
  for (const auto& [name, tally] : tallies) {
    models.push_back({{"name", name},
                      {"conversations", tally.conversations},
                      {"judged", tally.judged},
                      {"voids", tally.voids},
                      {"capped", tally.capped},
                      {"abandoned", tally.abandoned},
                      {"self_named", tally.self_named},
                      {"refusals", tally.refusals},
                      {"cut", tally.cut},
                      {"first_token_ms", or_null(tally.first_token_ms)},
                      {"total_ms", or_null(tally.total_ms)}});
  }
  return models;
}

}  // namespace

Json summary_json(const services::HostedStudy& hosted, const services::Summary& summary) {
  const Study& study = hosted.study();
  Json axes = Json::array();
  for (const Axis& axis : study.axes) axes.push_back({{"name", axis.name}, {"label", axis.label}});
  Json participants = {{"total", 0}};
  for (const char* state : words(ParticipantState())) participants[state] = 0;
  for (const auto& [state, count] : summary.tally.participants) {
    participants[word(state)] = count;
    participants["total"] = participants["total"].get<std::int64_t>() + count;
  }
  return {{"id", study.id},
          {"title", study.title},
          {"state", word(hosted.record.state)},
          {"kind", word(hosted.record.kind)},
          {"published", hosted.record.published},
          {"weighted", study.population.has_value()},
          {"axes", axes},
          {"main_axis", study.main_axis()},
          {"participants", participants},
          {"judgments", {{"counted", summary.judgments.counted}, {"left_out", summary.judgments.left_out}}},
          {"imported_votes", summary.tally.imported_votes},
          {"models", models_json(study, summary.tally.models)}};
}

}  // namespace hustings::api
