#include "bench/rating/simulated_study.hpp"

#include <array>
#include <cmath>
#include <random>

#include "rating/matchmaking/matchmaker.hpp"

namespace hustings::bench {
namespace {

constexpr double nu = 0.4;
constexpr double skill_sd = 0.5;
const std::vector<std::string> attributes{"country", "age", "politics"};

struct Cell {
  std::vector<std::string> levels;
  std::vector<std::string> strata;
  double population_share = 0;
  double sample_share = 0;
  std::vector<double> skills;
};

std::vector<Cell> make_cells() {
  struct Share {
    std::string level;
    double population;
    double sample;
  };
  const std::vector<Share> ages{{"young", 0.3, 0.45}, {"middle", 0.3, 0.37}, {"old", 0.4, 0.18}};
  const std::vector<Share> parties{{"US left", 0.4, 0.3},
                                   {"US right", 0.4, 0.2},
                                   {"UK left", 0.08, 0.25},
                                   {"UK centre", 0.04, 0.1},
                                   {"UK right", 0.08, 0.15}};
  std::vector<Cell> cells;
  for (const Share& age : ages) {
    for (const Share& party : parties) {
      Cell cell{{party.level.substr(0, 2), age.level, party.level},
                {},
                age.population * party.population,
                age.sample * party.sample};
      for (std::size_t f = 0; f < attributes.size(); ++f) cell.strata.push_back(attributes[f] + "=" + cell.levels[f]);
      cells.push_back(cell);
    }
  }
  return cells;
}

std::array<double, 3> outcome_weights(double difference) {
  return {std::exp(difference / 2), nu, std::exp(-difference / 2)};
}

// A win and half a tie, averaged over people's own tastes.
double expected_score(double difference, double taste) {
  double score = 0;
  double total = 0;
  for (int step = -20; step <= 20; ++step) {
    const double z = step / 5.0;
    const auto [win, tie, loss] = outcome_weights(difference + std::sqrt(2) * taste * z);
    score += std::exp(-z * z / 2) * (win + tie / 2) / (win + tie + loss);
    total += std::exp(-z * z / 2);
  }
  return score / total;
}

std::string model_name(int model) { return "model-" + std::to_string(model); }

void find_truth(const Scenario& scenario, const std::vector<Cell>& cells, SimulatedStudy& study) {
  std::map<std::string, double> weights;
  for (const Cell& cell : cells) {
    auto strata = cell.strata;
    strata.emplace_back("all");
    for (const auto& stratum : strata) weights[stratum] += cell.population_share;
    for (int model = 0; model < scenario.models; ++model) {
      double winshare = -0.5;
      for (const double other : cell.skills) winshare += expected_score(cell.skills[model] - other, scenario.taste);
      for (const auto& stratum : strata)
        study.true_winshare[stratum][model_name(model)] += cell.population_share * winshare;
    }
  }
  for (auto& [stratum, winshares] : study.true_winshare) {
    for (auto& entry : winshares) entry.second /= weights[stratum];
  }
}

rating::VoteSet hold_votes(const Scenario& scenario, const std::vector<Cell>& cells, std::mt19937_64& random) {
  std::vector<double> shares;
  shares.reserve(cells.size());
  for (const Cell& cell : cells) shares.push_back(cell.sample_share);
  std::discrete_distribution<std::size_t> any_cell(shares.begin(), shares.end());
  rating::Matchmaker matchmaker(scenario.models, scenario.aim.value_or(rating::Aim::uniform));
  rating::VoteSetBuilder votes(attributes);
  for (int person = 0; person < scenario.people; ++person) {
    const Cell& cell = cells[any_cell(random)];
    const std::vector<std::string_view> levels(cell.levels.begin(), cell.levels.end());
    std::vector<double> skills = cell.skills;
    for (double& skill : skills) skill += scenario.taste * std::normal_distribution()(random);
    std::vector<rating::Pair> seen;
    const int judgments = scenario.judgments_each / (scenario.lopsided ? person + 1 : 1);
    for (int judgment = 0; judgment < judgments; ++judgment) {
      rating::Pair pair{static_cast<int>(random() % scenario.models)};
      pair.b = static_cast<int>((pair.a + 1 + random() % (scenario.models - 1)) % scenario.models);
      if (scenario.aim) pair = matchmaker.draw({.strata = cell.strata, .seen = seen}, random)->pair;
      seen.push_back(pair);
      const auto weights = outcome_weights(skills[pair.a] - skills[pair.b]);
      const auto outcome =
          static_cast<rating::Outcome>(std::discrete_distribution(weights.begin(), weights.end())(random));
      matchmaker.record(cell.strata, pair, outcome);
      votes.add({model_name(pair.a), model_name(pair.b), outcome, "overall", std::to_string(person), levels});
    }
  }
  return std::move(votes).finish();
}

}  // namespace

SimulatedStudy simulate(const Scenario& scenario, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto normals = [&](double sd) {
    std::vector<double> values(scenario.models);
    for (double& value : values) value = sd * std::normal_distribution()(random);
    return values;
  };
  SimulatedStudy study{.population = {attributes}};
  for (const auto& name : attributes) study.true_tau[name] = scenario.spread * std::exponential_distribution()(random);
  const std::vector<double> base = normals(skill_sd);
  std::map<std::string, std::vector<double>> effects;
  std::vector<Cell> cells = make_cells();
  for (Cell& cell : cells) {
    cell.skills = base;
    for (std::size_t f = 0; f < attributes.size(); ++f) {
      const auto& effect = effects.try_emplace(cell.strata[f], normals(study.true_tau[attributes[f]])).first->second;
      for (int model = 0; model < scenario.models; ++model) cell.skills[model] += effect[model];
    }
    study.population.cells.push_back({cell.levels, cell.population_share});
  }
  find_truth(scenario, cells, study);
  study.votes = hold_votes(scenario, cells, random);
  return study;
}

}  // namespace hustings::bench
