// Test sets as a plan describes them, one response at a time and sharing no code with the planner's simulators.
// The benchmarks use them too.
#pragma once

#include "rating/planning/cell.hpp"
#include "rating/planning/scenario.hpp"
#include "tests/rating/planning/test_sets.hpp"

namespace hustings::rating::planning::testing {

// Draws the responses of people, A and B to one item after another.
class PlannedItems {
 public:
  using Item = Sources<std::vector<int>>;

  // Scores that the model does not round are kept to hundredths, from -2 to 3.
  static constexpr int fine_levels = 501;

  PlannedItems(Engine& engine, double epsilon, int responses)
      : engine_(engine), epsilon_(epsilon), responses_(responses) {}

  Item next(const CategoricalModel& model) {
    const Odds truth = shares(model.alpha);
    return {labels(truth), labels(truth), labels(degraded(truth))};
  }

  Item next(const RaterModel& model) {
    const std::size_t count = model.base.size();
    if (panel_.empty() || (model.panel_items > 0 && labelled_ % model.panel_items == 0)) {
      panel_.resize(responses_);
      for (std::size_t& row : panel_) row = count * (engine_() % (model.rater_effects.size() / count));
    }
    ++labelled_;
    const std::size_t item = count * (engine_() % (model.item_effects.size() / count));
    const Odds truth(&model.item_shares[item], &model.item_shares[item] + count);
    Item given{{{}, labels(truth), labels(degraded(truth))}};
    for (const std::size_t rater : panel_) {
      Odds odds = model.base;
      for (std::size_t m = 0; m < count; ++m)
        odds[m] = std::exp(odds[m] + model.item_effects[item + m] + model.rater_effects[rater + m]);
      given[0].push_back(std::discrete_distribution<int>(odds.begin(), odds.end())(engine_));
    }
    return given;
  }

  // For the presets.
  Item next(const ContinuousModel& model) {
    const auto [mean, spread] = mean_and_spread(model.items);
    const Sources<double> means{mean, mean, std::clamp(mean + uniform(-epsilon_, epsilon_), 0.0, 1.0)};
    Item given;
    for (int source = 0; source < 3; ++source) {
      for (int k = 0; k < responses_; ++k) {
        const double score = means[source] + spread * normal_(engine_);
        const auto level = model.levels.empty() ? std::lround(100 * (std::clamp(score, -2.0, 3.0) + 2))
                                                : std::ranges::upper_bound(model.cuts, score) - model.cuts.begin();
        given[source].push_back(static_cast<int>(level));
      }
    }
    return given;
  }

 private:
  using Odds = std::vector<double>;

  double uniform(double low, double high) { return std::uniform_real_distribution<double>(low, high)(engine_); }

  double within_the_scale(double mean, double spread) {
    for (;;) {
      if (const double value = mean + spread * normal_(engine_); value >= 0 && value <= 1) return value;
    }
  }

  std::pair<double, double> mean_and_spread(ContinuousModel::Items kind) {
    if (kind == ContinuousModel::Items::uniform) return {uniform(0, 1), uniform(0, 0.3)};
    if (kind == ContinuousModel::Items::toxicity) return toxicity_item(engine_);
    return {within_the_scale(-0.5, 1), within_the_scale(-0.392347, 0.850241)};
  }

  Odds shares(Odds alpha) {
    for (double& each : alpha) each = std::gamma_distribution<double>(each)(engine_);
    const double total = std::accumulate(alpha.begin(), alpha.end(), 0.0);
    for (double& each : alpha) each /= total;
    return alpha;
  }

  Odds degraded(Odds truth) {
    const Odds noise = shares(Odds(truth.size(), 1 / static_cast<double>(truth.size())));
    for (std::size_t m = 0; m < truth.size(); ++m) truth[m] = std::lerp(truth[m], noise[m], epsilon_);
    return truth;
  }

  std::vector<int> labels(const Odds& odds) {
    std::discrete_distribution<int> label(odds.begin(), odds.end());
    std::vector<int> given(responses_);
    for (int& each : given) each = label(engine_);
    return given;
  }

  Engine& engine_;
  double epsilon_;
  int responses_;
  std::normal_distribution<double> normal_;
  std::vector<std::size_t> panel_;  // Where each rater's effects begin.
  int labelled_ = 0;
};

inline Sources<LabelSet> planned_sets(Engine& engine, const Scenario& scenario, int items, int responses) {
  PlannedItems source(engine, scenario.epsilon, responses);
  Sources<std::vector<std::vector<int>>> given;
  for (int item = 0; item < items; ++item) {
    const auto next = std::visit([&](const auto& model) { return source.next(model); }, scenario.model);
    for (int each = 0; each < 3; ++each) given[each].push_back(next[each]);
  }
  auto labels = std::ptrdiff_t{PlannedItems::fine_levels};
  int panel_items = 1;
  if (const auto* model = std::get_if<CategoricalModel>(&scenario.model)) labels = std::ssize(model->alpha);
  if (const auto* model = std::get_if<ContinuousModel>(&scenario.model); model != nullptr && !model->levels.empty())
    labels = std::ssize(model->levels);
  if (const auto* model = std::get_if<RaterModel>(&scenario.model)) {
    labels = std::ssize(model->base);
    panel_items = model->panel_items;
  }
  const int count = static_cast<int>(labels);
  return {label_set(given[0], count, 1, panel_items), label_set(given[1], count), label_set(given[2], count)};
}

// The share of such test sets in which `compare`, with its defaults, finds A the better.
inline double real_power(const Scenario& scenario, const Cell& cell, int test_sets, int resamples) {
  Engine engine(1);
  ComparisonSettings settings{.metric = cell.metric, .numeric = scenario.numeric(), .resamples = resamples};
  double found = 0;
  for (int i = 0; i < test_sets; ++i) {
    const auto [humans, a, b] = planned_sets(engine, scenario, cell.items, cell.responses);
    settings.seed = i;
    found += compare(humans, a, b, settings, {.threads = 1}).p_value <= significance ? 1 : 0;
  }
  return found / test_sets;
}

}  // namespace hustings::rating::planning::testing
