#include "bench/rating/hard_cases.hpp"

#include <algorithm>
#include <cstdio>
#include <functional>

#include "bench/rating/rate.hpp"
#include "bench/rating/simulated_study.hpp"
#include "bench/rating/swapped_model.hpp"
#include "rating/exploring/kept_draws.hpp"
#include "rating/fitting/fit.hpp"
#include "rating/summary/board.hpp"

namespace hustings::bench {
namespace {

const std::string first_model = model_name(0);
const std::string older_britons = "country=UK;age=old";

struct FittedStudy {
  SimulatedStudy study;
  rating::FitResult result;

  const rating::AxisResult& axis() const { return result.axes.at(0); }
  double truth(const std::string& stratum) const { return study.true_winshare.at(stratum).at(first_model); }

  const rating::StratumResult& board(const std::string& stratum) const {
    return *std::ranges::find(axis().strata, stratum, &rating::StratumResult::name);
  }

  double winshare(const std::string& stratum) const {
    return std::ranges::find(board(stratum).models, first_model, &rating::ModelResult::model)->winshare;
  }

  // The share of the board's intervals that hold the truth, or whether one model's does.
  double covers(const rating::StratumResult& shown, const std::string& only = "") const {
    Rate rate;
    for (const auto& model : shown.models) {
      const double winshare = study.true_winshare.at(shown.name).at(model.model);
      if (only.empty() || model.model == only)
        rate.add(model.winshare_low <= winshare && winshare <= model.winshare_high);
    }
    return rate.percent() / 100;
  }

  rating::StratumResult on_demand(const std::string& stratum) const {
    return rating::KeptDraws(*axis().posterior).boards({stratum}, rating::Weighting::population).at(0).value();
  }

  std::vector<rating::Difference> differences(const std::string& first, const std::string& second) const {
    return rating::KeptDraws(*axis().posterior).differences(first, second, rating::Weighting::population);
  }

  double covers_difference(const std::string& first, const std::string& second) const {
    const rating::Estimate found = differences(first, second).at(0).winshare;
    return found.low <= truth(first) - truth(second) && truth(first) - truth(second) <= found.high;
  }
};

struct Measure {
  const char* name;
  double least;  // In per cent.
  double most;
  std::function<double(const FittedStudy&)> of;
};

struct HardCase {
  Scenario scenario;
  rating::FitSettings settings;
  std::vector<Measure> measures;
};

double says_groups_differ(const FittedStudy& fitted) {
  return std::ranges::any_of(fitted.result.axes, [](const rating::AxisResult& axis) {
    return std::ranges::any_of(axis.heterogeneity,
                               [](const auto& factor) { return factor.evidence == rating::Evidence::clear; });
  });
}

double names_first_model(const FittedStudy& fitted) {
  const rating::FactorResult& factor = fitted.axis().heterogeneity.at(0);
  return factor.evidence == rating::Evidence::clear && factor.standout && factor.standout->model == first_model;
}

double axis_intervals_hold_zero(const FittedStudy& fitted) {
  Rate rate;
  for (const auto& found : fitted.result.axis_differences) rate.add(found.elo.low <= 0 && 0 <= found.elo.high);
  return rate.percent() / 100;
}

std::vector<HardCase> hard_cases() {
  using Study = const FittedStudy&;
  constexpr double axis_gain = 0.4;
  // A rate of exactly 5% shows as up to this in 400 studies, 39 times in 40.
  constexpr double false_alarms = 7;
  const auto significant = [](const auto& found) { return found.p_corrected < 0.05; };
  const Measure divisive_covered{"Its interval covers", 92, 100,
                                 [](Study s) { return s.covers(s.board("all"), first_model); }};
  const Measure all_covered{"All models' intervals cover", 93, 97, [](Study s) { return s.covers(s.board("all")); }};
  return {
      {{.name = "Only Britons vote, and the population is mostly American", .spread = 0.15, .only_britons = true},
       {.factors = {"country", "age", "politics"}},
       {all_covered, {"Older people's intervals cover", 93, 97, [](Study s) { return s.covers(s.board("age=old")); }}}},
      {{.name = "One of 12 models divides 80 people", .people = 80, .judgments_each = 80, .divisive = 1.6},
       {},
       {divisive_covered, all_covered}},
      {{.name = "One of 12 models divides 15 people", .people = 15, .judgments_each = 80, .divisive = 1.6},
       {},
       {all_covered}},
      {{.name = "Only older Britons love one of 5 models, 6,000 people",
        .models = 5,
        .people = 6000,
        .planted = Planted{{"country=UK", "age=old"}, 2.5}},
       {.factors = {"country", "age"}, .strata = {older_britons}},
       {{"Its interval covers, in that stratum", 92, 100,
         [](Study s) { return s.covers(s.board(older_britons), first_model); }},
        {"The same for younger Britons, chosen on demand", 92, 100,
         [](Study s) { return s.covers(s.on_demand("country=UK;age=young"), first_model); }},
        {"Its interval covers, for everybody", 92, 100, [](Study s) { return s.covers(s.board("all"), first_model); }},
        {"Its interval covers, for all older people", 92, 100,
         [](Study s) { return s.covers(s.board("age=old"), first_model); }}}},
      {{.name = "Groups differ, but their effects add up", .spread = 0.15},
       {.factors = {"country", "age", "politics"}, .strata = {older_britons}},
       {{"Older Britons' intervals cover", 93, 100, [](Study s) { return s.covers(s.board(older_britons)); }}}},
      {{.name = "One of 4 models is 0.55 worse for the old, 200 people",
        .models = 4,
        .people = 200,
        .planted = Planted{{"age=old"}, -0.55}},
       {.factors = {"country", "age", "politics"}},
       {{"The interval of old less young covers", 92, 98,
         [](Study s) { return s.covers_difference("age=old", "age=young"); }},
        {"The interval of old less everybody covers", 92, 98,
         [](Study s) { return s.covers_difference("age=old", "all"); }}}},
      {{.name = "One of 28 models scores 44% in one country and 70% in the other",
        .models = 28,
        .people = 784,
        .planted = Planted{{"country=UK"}, 1.3, -0.3}},
       {.factors = {"country"}},
       {{"Found and named", 80, 100, names_first_model},
        {"Share of the gap kept on the boards", 70, 110,
         [](Study s) {
           return (s.winshare("country=UK") - s.winshare("country=US")) /
                  (s.truth("country=UK") - s.truth("country=US"));
         }}}},
      {{.name = "Five axes and four factors, no differences", .taste = 0.5, .people = 400, .axes = 5},
       {.factors = {"country", "age", "politics", "gender"}},
       {{"Some factor is said to matter", 0, 5, says_groups_differ},
        {"Some model is said to differ between young and old", 0, false_alarms,
         [=](Study s) { return std::ranges::any_of(s.differences("age=young", "age=old"), significant); }},
        {"Some model is said to differ between two axes", 0, false_alarms,
         [=](Study s) { return std::ranges::any_of(s.result.axis_differences, significant); }},
        {"Intervals of differences between axes cover", 93, 97, axis_intervals_hold_zero}}},
      {{.name = "One model is 0.4 better on a second axis", .axes = 2, .second_axis_gain = axis_gain},
       {},
       {{"Found", 80, 100, [=](Study s) { return significant(s.result.axis_differences.at(0)); }},
        {"Its interval covers", 92, 98,
         [](Study s) {
           // Skills are measured from the mean of all twelve.
           const double truth = -rating::elo_points(axis_gain * 11 / 12);
           const rating::Estimate& found = s.result.axis_differences.at(0).elo;
           return found.low <= truth && truth <= found.high;
         }}}},
  };
}

bool print_measure(const char* scenario, const Measure& measure, const Rate& rate) {
  const bool met = rate.within(measure.least, measure.most);
  fmt::print("| {} | {} | {}{} | {}% to {}% |\n", scenario, measure.name, rate.text(), met ? "" : " (MISSED)",
             measure.least, measure.most);
  std::fflush(stdout);
  return met;
}

bool run_swapped_model(int studies, std::string_view wanted) {
  const char* const name = "A provider swaps the worst of 5 models for the best";
  if (std::string_view(name).find(wanted) == std::string_view::npos) return true;
  Rate right_rows, first_and_last, covered;
  for (int seed = 1; seed <= studies; ++seed) {
    const SwapTrial trial = swap_a_model(seed);
    right_rows.add(trial.right_rows);
    first_and_last.add(trial.first_and_last);
    covered.add(trial.covered);
  }
  bool met = print_measure(name, {"Only its versions get rows of their own", 100, 100}, right_rows);
  met &= print_measure("", {"They come first and last", 95, 100}, first_and_last);
  return print_measure("", {"All rows' intervals cover", 93, 97}, covered) && met;
}

}  // namespace

bool run_hard_cases(int studies, std::string_view wanted) {
  fmt::print("\n| {} studies each | Measure | Found | Target |\n|---|---|---|---|\n", studies);
  bool all_met = true;
  for (auto& [scenario, settings, measures] : hard_cases()) {
    if (std::string_view(scenario.name).find(wanted) == std::string_view::npos) continue;
    std::vector<Rate> rates(measures.size());
    for (int seed = 1; seed <= studies; ++seed) {
      FittedStudy fitted{simulate(scenario, seed)};
      settings.seed = seed;
      fitted.result = rating::fit(fitted.study.votes, fitted.study.population, settings);
      for (std::size_t i = 0; i < measures.size(); ++i) rates[i].add(measures[i].of(fitted));
    }
    for (std::size_t i = 0; i < measures.size(); ++i)
      all_met &= print_measure(i == 0 ? scenario.name : "", measures[i], rates[i]);
  }
  return run_swapped_model(studies, wanted) && all_met;
}

}  // namespace hustings::bench
