// Fits many simulated studies and compares their intervals and p-values with the truth. Fails if a target is missed.
#include <cstdlib>

#include <fmt/format.h>

#include "bench/rating/simulated_study.hpp"
#include "rating/fitting/fit.hpp"

namespace hustings::bench {
namespace {

constexpr double clear_tau = 0.2;

struct Rate {
  int hits = 0;
  int total = 0;

  void add(bool hit) {
    hits += hit ? 1 : 0;
    ++total;
  }
  double percent() const { return 100.0 * hits / total; }
  std::string text() const { return total == 0 ? "" : fmt::format("{:.1f}%", percent()); }
};

struct Rates {
  Rate covers_all, covers_levels, false_alarms, found, converged;
};

Rates measure(const Scenario& scenario, int studies) {
  Rates rates;
  for (int seed = 1; seed <= studies; ++seed) {
    const SimulatedStudy study = simulate(scenario, seed);
    const rating::FitSettings settings{.factors = study.population.attributes,
                                       .cluster = scenario.cluster,
                                       .side_bias = !scenario.panels,
                                       .seed = static_cast<std::uint64_t>(seed)};
    const rating::AxisResult axis = rating::fit(study.votes, study.population, settings).axes.at(0);
    rates.converged.add(axis.diagnostics.converged);
    for (const auto& stratum : axis.strata) {
      for (const auto& model : stratum.models) {
        const double truth = study.true_winshare.at(stratum.name).at(model.model);
        (stratum.name == "all" ? rates.covers_all : rates.covers_levels)
            .add(model.winshare_low <= truth && truth <= model.winshare_high);
      }
    }
    for (const auto& factor : axis.heterogeneity) {
      if (scenario.spread == 0) rates.false_alarms.add(factor.p_value < 0.05);
      if (study.true_tau.at(factor.factor) >= clear_tau) rates.found.add(factor.p_value < 0.05);
    }
  }
  return rates;
}

Scenario with_panels(const char* name, double spread, const Panels& panels) {
  return {.name = name, .spread = spread, .taste = 0.6, .cluster = true, .panels = panels};
}

bool meets_targets(const Scenario& scenario, const Rates& rates) {
  const auto calibrated = [](const Rate& rate) { return rate.percent() >= 93 && rate.percent() <= 97; };
  if (scenario.panels) {
    if (!scenario.panels->named) return rates.covers_all.percent() < 93;
    if (scenario.spread == 0 && rates.false_alarms.percent() > 7) return false;
    // What a conversation adds counts for less within a level, so levels' intervals may be too wide.
    return calibrated(rates.covers_all) && rates.covers_levels.percent() >= 93;
  }
  // Few people are behind these votes, so only the p-value is held to a target.
  if (scenario.lopsided) return rates.false_alarms.percent() <= 8;
  // The row without --cluster is there to show the fault that it corrects.
  if (scenario.taste > 0 && !scenario.cluster) return rates.covers_all.percent() < 93;
  if (scenario.spread == 0) return calibrated(rates.covers_all) && rates.false_alarms.percent() <= 8;
  return calibrated(rates.covers_all) && calibrated(rates.covers_levels);
}

}  // namespace
}  // namespace hustings::bench

int main(int argc, char** argv) {
  using namespace hustings::bench;
  using hustings::rating::Aim;
  const int studies = argc > 1 ? std::atoi(argv[1]) : 400;
  const std::vector<Scenario> scenarios{
      {.name = "Groups differ, uniform pairs", .spread = 0.15},
      {.name = "Groups differ, `close_matches`", .aim = Aim::close_matches, .spread = 0.15},
      {.name = "Groups differ, `close_matches`, 300 votes", .aim = Aim::close_matches, .spread = 0.15, .people = 60},
      {.name = "Groups differ, `whole_ranking`", .aim = Aim::whole_ranking, .spread = 0.15},
      {.name = "Groups differ, `whole_ranking`, 300 votes", .aim = Aim::whole_ranking, .spread = 0.15, .people = 60},
      {.name = "Groups differ, `find_the_best`", .aim = Aim::find_the_best, .spread = 0.15},
      {.name = "Groups differ, `find_the_best`, 300 votes", .aim = Aim::find_the_best, .spread = 0.15, .people = 60},
      {.name = "No differences, uniform pairs"},
      {.name = "No differences, `close_matches`", .aim = Aim::close_matches},
      {.name = "Repeat voters, no `--cluster`", .spread = 0.15, .taste = 1, .people = 250, .judgments_each = 40},
      {.name = "Repeat voters, `--cluster`",
       .spread = 0.15,
       .taste = 1,
       .cluster = true,
       .people = 250,
       .judgments_each = 40},
      {.name = "Repeat voters, `--cluster`, no differences",
       .taste = 1,
       .cluster = true,
       .people = 250,
       .judgments_each = 40},
      {.name = "A few people cast most votes, `--cluster`, no differences",
       .taste = 1,
       .cluster = true,
       .people = 120,
       .judgments_each = 1500,
       .lopsided = true},
      with_panels("Groups differ, panels of 1", 0.15, {1, 5000}),
      with_panels("Groups differ, panels of 5", 0.15, {5, 1000}),
      with_panels("Groups differ, panels of 5, conversations not named", 0.15,
                  {.size = 5, .conversations = 1000, .named = false}),
      with_panels("Groups differ, panels of 20", 0.15, {20, 250}),
      with_panels("Groups differ, panels of 20, conversations not named", 0.15,
                  {.size = 20, .conversations = 250, .named = false}),
      with_panels("Groups differ, panels of 20, 40 conversations", 0.15, {20, 40}),
      with_panels("No differences, panels of 1", 0, {1, 5000}),
      with_panels("No differences, panels of 5", 0, {5, 1000}),
      with_panels("No differences, panels of 20", 0, {20, 250}),
      with_panels("No differences, panels of 20, 40 conversations", 0, {20, 40}),
      with_panels("No differences, panels of 20, divisive conversations", 0,
                  {.size = 20, .conversations = 250, .divisive = 1}),
      with_panels("No differences, panels of 20, a factor of the conversation", 0,
                  {.size = 20, .conversations = 250, .topical = true}),
  };
  fmt::print(
      "| {} studies each | Coverage, `all` | Coverage, levels | p < 0.05, no difference | p < 0.05, tau >= 0.2 | "
      "Converged |\n|---|---|---|---|---|---|\n",
      studies);
  bool all_met = true;
  for (const Scenario& scenario : scenarios) {
    if (argc > 2 && std::string_view(scenario.name).find(argv[2]) == std::string_view::npos) continue;
    const Rates rates = measure(scenario, studies);
    const bool met = meets_targets(scenario, rates);
    all_met &= met;
    fmt::print("| {}{} | {} | {} | {} | {} | {} |\n", scenario.name, met ? "" : " (MISSED)", rates.covers_all.text(),
               rates.covers_levels.text(), rates.false_alarms.text(), rates.found.text(), rates.converged.text());
  }
  return all_met ? 0 : 1;
}
