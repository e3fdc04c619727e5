// The power that `plan` states for each size that it recommends, beside what `compare` achieves at that size.
// Usage: plan_power [TEST_SETS [NAME]]. Fails if any real power is more than three standard errors below the stated
// one.
#include <fmt/format.h>

#include "rating/numerics/workers.hpp"
#include "tests/rating/planning/planned_sets.hpp"
#include "tests/rating/planning/scenarios.hpp"

namespace {

using namespace hustings::rating;
using namespace hustings::rating::planning;
using namespace testing;

constexpr int resamples = 399;
constexpr int largest_budget = 10'000;  // Larger test sets take long to compare, and are the easiest to predict.

struct Row {
  std::string name;
  Scenario scenario;
  Cell cell;
  double real = 0;
};

std::vector<Row> recommendations(std::string_view wanted) {
  std::vector<std::pair<std::string, Scenario>> scenarios;
  for (const Preset& each : presets())
    scenarios.emplace_back(fmt::format("{}, {}", each.name, words(ModelKind())[each.model.index()]),
                           scenario_of(each.model));
  scenarios.emplace_back("biased raters, one panel", with_raters(0));
  scenarios.emplace_back("biased raters, 50 items a panel", with_raters(50));
  Grid grid;
  std::erase_if(grid.budgets, [](int budget) { return budget > largest_budget; });
  std::vector<Row> rows;
  for (const auto& [name, scenario] : scenarios) {
    if (name.find(wanted) == name.npos) continue;
    for (const Answer& answer : search(scenario, grid).answers) {
      if (answer.smallest) rows.push_back({name, scenario, answer.smallest->confirmed});
    }
  }
  return rows;
}

}  // namespace

int main(int argc, char** argv) try {
  const int test_sets = argc > 1 ? std::stoi(argv[1]) : 400;
  std::vector<Row> rows = recommendations(argc > 2 ? argv[2] : "");
  if (rows.empty()) throw std::invalid_argument("no preset has that name");
  Workers(0).for_each(rows.size(), [&](std::size_t i) {
    rows[i].real = real_power(rows[i].scenario, rows[i].cell, test_sets, resamples);
  });
  fmt::print("Percent of {} test sets in which compare finds the difference, at {} resamples\n\n", test_sets,
             resamples);
  fmt::print("| Model | Metric | Size | Stated | Real |\n");
  int failures = 0;
  double shortfall = 0;
  for (const auto& [name, scenario, cell, real] : rows) {
    fmt::print("| {} | {} | {} x {} | {:.1f} | {:.1f} |\n", name,
               words(Metric())[static_cast<std::size_t>(cell.metric)], cell.items, cell.responses, 100 * cell.power,
               100 * real);
    failures += real < cell.power - 3 * std::sqrt(std::max(0.01, cell.power * (1 - cell.power)) / test_sets) ? 1 : 0;
    shortfall += (cell.power - real) / static_cast<double>(rows.size());
  }
  fmt::print("\nStated less real is {:.1f} points on average; {} of {} sizes fall short\n", 100 * shortfall, failures,
             rows.size());
  return failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "plan_power: {}\n", error.what());
  return 2;
}
