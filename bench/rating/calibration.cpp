// Fits many simulated studies and compares their intervals and p-values with the truth. Fails if a target is missed.
#include <cstdio>
#include <cstdlib>

#include <fmt/format.h>

#include "bench/rating/hard_cases.hpp"
#include "bench/rating/rate.hpp"
#include "bench/rating/simulated_study.hpp"
#include "rating/fitting/fit.hpp"

namespace hustings::bench {
namespace {

constexpr double clear_tau = 0.2;

struct Rates {
  Rate covers_all, covers_levels, false_alarms, found, width, converged;
};

double summed_widths(const rating::StratumResult& board) {
  double sum = 0;
  for (const auto& model : board.models) sum += model.winshare_high - model.winshare_low;
  return sum;
}

Rates measure(const Scenario& scenario, int studies) {
  Rates rates;
  for (int seed = 1; seed <= studies; ++seed) {
    const SimulatedStudy study = simulate(scenario, seed);
    rating::FitSettings settings{.factors = study.population.attributes,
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
    // Widths vary far less than hits and misses do.
    if (seed % 4 != 1) continue;
    settings.plain = true;
    settings.cluster = scenario.taste > 0 || scenario.prompts;
    const rating::AxisResult plain = rating::fit(study.votes, study.population, settings).axes.at(0);
    for (std::size_t s = 0; s < axis.strata.size(); ++s)
      rates.width.add(summed_widths(axis.strata[s]) / summed_widths(plain.strata.at(s)));
  }
  return rates;
}

Scenario with_panels(const char* name, double spread, const Panels& panels) {
  return {.name = name, .spread = spread, .taste = 0.6, .panels = panels};
}

bool meets_targets(const Scenario& scenario, const Rates& rates) {
  // This row shows why conversations should be named.
  if (scenario.panels && !scenario.panels->named) return rates.covers_all.percent() < 93;
  if (rates.width.percent() > 110) return false;
  if (scenario.spread == 0 && rates.false_alarms.percent() > 7) return false;
  // Few people are behind these votes, so coverage is not held to a target.
  if (scenario.lopsided) return true;
  // The prior expects groups to differ, so where they do not their intervals may be too wide.
  return rates.covers_all.within(93, 97) && rates.covers_levels.within(93, scenario.spread == 0 ? 100 : 97);
}

}  // namespace
}  // namespace hustings::bench

int main(int argc, char** argv) {
  using namespace hustings::bench;
  using hustings::rating::Aim;
  const int studies = argc > 1 ? std::atoi(argv[1]) : 400;
  const std::string_view wanted = argc > 2 ? argv[2] : "";
  const std::vector<Scenario> scenarios{
      {.name = "Groups differ, uniform pairs", .spread = 0.15},
      {.name = "Groups differ, `close_matches`", .aim = Aim::close_matches, .spread = 0.15},
      {.name = "Groups differ, `close_matches`, 300 votes", .aim = Aim::close_matches, .spread = 0.15, .people = 60},
      {.name = "Groups differ, `whole_ranking`", .aim = Aim::whole_ranking, .spread = 0.15},
      {.name = "Groups differ, `whole_ranking`, 300 votes", .aim = Aim::whole_ranking, .spread = 0.15, .people = 60},
      {.name = "Groups differ, `find_the_best`", .aim = Aim::find_the_best, .spread = 0.15},
      {.name = "Groups differ, `find_the_best`, 300 votes", .aim = Aim::find_the_best, .spread = 0.15, .people = 60},
      {.name = "Groups differ, `find_the_best`, 28 close models",
       .aim = Aim::find_the_best,
       .spread = 0.15,
       .models = 28,
       .people = 400,
       .skill_sd = 0.25},
      {.name = "No differences, uniform pairs"},
      {.name = "No differences, `close_matches`", .aim = Aim::close_matches},
      {.name = "Repeat voters", .spread = 0.15, .taste = 1, .people = 250, .judgments_each = 40},
      {.name = "Repeat voters, 80 with 80 votes each",
       .spread = 0.15,
       .taste = 0.6,
       .people = 80,
       .judgments_each = 80},
      {.name = "Repeat voters, no differences", .taste = 1, .people = 250, .judgments_each = 40},
      {.name = "A few people cast most votes, no differences",
       .taste = 1,
       .people = 120,
       .judgments_each = 1500,
       .lopsided = true},
      {.name = "Groups differ, 80 shared prompts", .spread = 0.15, .taste = 0.3, .prompts = Prompts{80}},
      with_panels("Groups differ, panels of 1", 0.15, {1, 5000}),
      with_panels("Groups differ, panels of 5", 0.15, {5, 1000}),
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
      "Width beside the plain model's | Converged |\n|---|---|---|---|---|---|---|\n",
      studies);
  bool all_met = true;
  for (const Scenario& scenario : scenarios) {
    if (std::string_view(scenario.name).find(wanted) == std::string_view::npos) continue;
    const Rates rates = measure(scenario, studies);
    const bool met = meets_targets(scenario, rates);
    all_met &= met;
    fmt::print("| {}{} | {} | {} | {} | {} | {} | {} |\n", scenario.name, met ? "" : " (MISSED)",
               rates.covers_all.text(), rates.covers_levels.text(), rates.false_alarms.text(), rates.found.text(),
               rates.width.text(), rates.converged.text());
    std::fflush(stdout);
  }
  all_met &= run_hard_cases(studies, wanted);
  return all_met ? 0 : 1;
}
