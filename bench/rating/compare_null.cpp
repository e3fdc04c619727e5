// How often `compare` prefers one of two systems that are equally good, and how often it finds a better one.
// Usage: compare_null [TEST_SETS]. Fails if any false-positive rate of the default test is over 7%.
#include <fmt/format.h>

#include "rating/numerics/workers.hpp"
#include "tests/rating/planning/test_sets.hpp"

namespace {

using namespace hustings::rating;
using namespace hustings::rating::planning;
using namespace testing;

constexpr double most_allowed = 0.07;
constexpr int resamples = 199;  // So that a p-value can be exactly 0.05.

struct Case {
  const char* name;
  World world;
  ComparisonSettings settings;
};

const ComparisonSettings by_mae{.metric = Metric::mae, .numeric = true};

World biased_raters(int items, int for_each_item, int panel_items = 0) {
  return {Systems::opposite, items, {for_each_item, 4, 4}, 0.3, 1, panel_items};
}

const std::vector<Case> cases{
    {"Alike, 100 x 10, accuracy", {}, {.metric = Metric::accuracy}},
    {"Alike, 100 x 10, TV", {}, {}},
    {"Alike, 100 x 10, TV, two-sided", {}, {.two_sided = true}},
    {"Alike, 100 x 10, wins", {}, {.metric = Metric::wins}},
    {"Alike, 100 x 10, KL", {}, {.metric = Metric::kl}},
    {"Alike, 100 x 10, MAE", {.epsilon = 0.2}, by_mae},
    {"Alike, 100 x 10, MEMD", {.epsilon = 0.2}, {.metric = Metric::memd, .numeric = true}},
    {"Alike, 8 x 80, TV", {.items = 8, .responses = {80, 80, 80}}, {}},
    {"Alike, 150 items, one response each, accuracy",
     {.items = 150, .responses = {3, 1, 1}},
     {.metric = Metric::accuracy}},
    {"Alike, but A gives 5 responses and B 1, TV", {.items = 60, .responses = {5, 5, 1}}, {}},
    {"Wrong in different ways, 30 x 20, TV",
     {.systems = Systems::different, .items = 30, .responses = {20, 20, 20}, .epsilon = 0.8},
     {}},
    {"Opposite leanings, 8 biased raters of 60 items, TV", biased_raters(60, 8), {}},
    {"The same, 2 raters of 300 items", biased_raters(300, 2), {}},
    {"The same, 3 raters of 300 items, accuracy", biased_raters(300, 3), {.metric = Metric::accuracy}},
    {"The same, 5 raters of 60 items each", biased_raters(300, 1, 60), {}},
    {"The same, 4 panels of 3 raters, 75 items each", biased_raters(300, 3, 75), {}},
    {"A is better, 100 x 10, MAE", {.systems = Systems::a_better, .epsilon = 0.2}, by_mae},
    {"A is better, 100 x 10, TV", {.systems = Systems::a_better}, {}},
    {"The same, with new raters for each item", {.systems = Systems::a_better, .panel_items = 1}, {}},
    {"A is better, 8 x 80, TV", {.systems = Systems::a_better, .items = 8, .responses = {80, 80, 80}}, {}},
};

// Calibrated, its two parts, and published.
std::array<double, 4> rates_of(const Case& each, int test_sets) {
  ComparisonSettings settings = each.settings;
  settings.resamples = resamples;
  const auto results = compare_many(each.world, settings, test_sets);
  settings.test = Test::published;
  return {share_significant(results),
          share_of(results, [](const Comparison& one) { return one.p_pooled <= significance; }),
          share_of(results, [](const Comparison& one) { return one.p_sign_flip <= significance; }),
          share_significant(compare_many(each.world, settings, test_sets))};
}

}  // namespace

int main(int argc, char** argv) try {
  const int test_sets = argc > 1 ? std::stoi(argv[1]) : 2000;
  std::vector<std::array<double, 4>> rates(cases.size());
  Workers(0).for_each(cases.size(), [&](std::size_t i) { rates[i] = rates_of(cases[i], test_sets); });
  fmt::print("Percent of {} test sets with p <= 0.05, at {} resamples\n\n", test_sets, resamples);
  fmt::print("| Systems | Calibrated | Pooled bootstrap alone | Sign flip | Published |\n");
  double worst = 0;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    fmt::print("| {} |", cases[i].name);
    for (const double rate : rates[i]) fmt::print(" {:.1f} |", 100 * rate);
    fmt::print("\n");
    if (cases[i].world.systems != Systems::a_better) worst = std::max(worst, rates[i][0]);
  }
  fmt::print("\nThe highest false-positive rate is {:.1f}%; the limit is {:.0f}%\n", 100 * worst, 100 * most_allowed);
  return worst <= most_allowed ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "compare_null: {}\n", error.what());
  return 2;
}
