#include "server/services/studies/practice_votes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace hustings::services {
namespace {

constexpr int people = 400;
constexpr int judgments_each = 3;
constexpr double skill_step = 0.5;

const Attribute& age_of(const Study& study) { return *std::ranges::find(study.attributes, "age", &Attribute::name); }

}  // namespace

rating::VoteSet simulate_practice_votes(const Study& study, std::uint64_t seed) {
  const rating::Population& population = study.population.value();
  std::vector<double> weights;
  weights.reserve(population.cells.size());
  // The square root recruits more of the small groups, as a real study would.
  for (const auto& cell : population.cells) weights.push_back(std::sqrt(cell.weight));
  std::mt19937_64 random(seed);
  std::discrete_distribution<std::size_t> any_cell(weights.begin(), weights.end());
  const auto models = study.contestants();
  std::vector<std::size_t> order(models.size());
  std::iota(order.begin(), order.end(), 0);

  rating::VoteSetBuilder votes(population.attributes);
  for (int person = 1; person <= people; ++person) {
    const auto& cell = population.cells[any_cell(random)].levels;
    const std::vector<std::string_view> levels(cell.begin(), cell.end());
    const bool oldest = std::ranges::count(cell, age_of(study).levels.back().name) > 0;
    const auto skill = [&](std::size_t model) { return -skill_step * (oldest && model < 2 ? 1 - model : model); };
    const std::string name = "simulated-" + std::to_string(person);
    for (int judgment = 0; judgment < judgments_each; ++judgment) {
      std::ranges::shuffle(order, random);
      const double half_gap = (skill(order[0]) - skill(order[1])) / 2;
      for (const Axis& axis : study.axes) {
        const double nu = axis.name == study.main_axis() ? 0.3 : 0.9;
        std::discrete_distribution<int> outcome({std::exp(half_gap), nu, std::exp(-half_gap)});
        votes.add({models[order[0]], models[order[1]], static_cast<rating::Outcome>(outcome(random)), axis.name, name,
                   levels});
      }
    }
  }
  return std::move(votes).finish();
}

}  // namespace hustings::services
