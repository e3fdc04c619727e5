#pragma once

#include <algorithm>
#include <string>

#include "rating/planning/pilot.hpp"
#include "rating/planning/search.hpp"
#include "tests/rating/planning/test_sets.hpp"

namespace hustings::rating::planning::testing {

inline Scenario scenario_of(ResponseModel model, int repeats = 10'000) {
  const ModelKind kind = kind_of(model);
  const auto metrics = metrics_for(kind == ModelKind::continuous);
  return {std::move(model), usual_epsilon(kind), {metrics.begin(), metrics.end()}, usual_smoothing, repeats};
}

inline Scenario preset(const std::string& name, ModelKind kind = ModelKind::categorical, int repeats = 10'000) {
  const auto matches = [&](const Preset& each) { return each.name == name && kind_of(each.model) == kind; };
  return scenario_of(std::ranges::find_if(presets(), matches)->model, repeats);
}

// Fitted to a pilot in which 20 raters, each with a strong bias, labelled 40 items.
inline Scenario with_raters(int panel_items, int repeats = 10'000) {
  Engine engine(1);
  RaterModel model = std::get<RaterModel>(
      fit_raters(categorical_sets(engine, {.items = 40, .responses = {20, 1, 1}, .rater_spread = 1})[0]).model);
  model.panel_items = panel_items;
  return scenario_of(model, repeats);
}

inline Cell cell_of(Scenario scenario, Metric metric, int items, int responses) {
  scenario.metrics = {metric};
  return simulate(scenario, items, responses).at(0);
}

}  // namespace hustings::rating::planning::testing
