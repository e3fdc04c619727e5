#include "rating/model/cells.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace hustings::rating {
namespace {

using Weights = std::map<Levels, double>;

// Where an attribute is found in the votes and in the population.
struct Source {
  std::size_t in_votes = 0;
  std::optional<std::size_t> in_population;
};

void check_cell_count(std::size_t cells) {
  if (cells > max_cells) {
    throw BadInput("the votes and the population have more than " + std::to_string(max_cells) +
                   " combinations of levels; use fewer attributes");
  }
}

Source find_source(const std::string& name, const VoteSet& votes, const std::optional<Population>& population) {
  const auto attribute = std::ranges::find(votes.attributes, name, &Attribute::name);
  if (attribute == votes.attributes.end()) throw BadInput("the votes have no attribute \"" + name + "\"");
  Source source{.in_votes = static_cast<std::size_t>(attribute - votes.attributes.begin())};
  if (population) {
    const auto column = std::ranges::find(population->attributes, name);
    if (column != population->attributes.end()) source.in_population = column - population->attributes.begin();
  }
  return source;
}

Attribute merged_attribute(const Source& source, const VoteSet& votes, const std::optional<Population>& population) {
  const Attribute& voted = votes.attributes[source.in_votes];
  std::set<std::string> levels(voted.levels.begin(), voted.levels.end());
  if (source.in_population) {
    for (const auto& cell : population->cells) levels.insert(cell.levels[*source.in_population]);
  }
  levels.erase("");
  if (levels.size() > max_levels) {
    throw BadInput("the votes and the population have more than " + std::to_string(max_levels) + " levels of \"" +
                   voted.name + "\"");
  }
  return {voted.name, {levels.begin(), levels.end()}};
}

std::int16_t level_number(const Attribute& attribute, const std::string& level) {
  if (level.empty()) return missing_level;
  return static_cast<std::int16_t>(std::ranges::lower_bound(attribute.levels, level) - attribute.levels.begin());
}

// The population over the attributes that it has, times the sample's mix of those that it lacks.
Weights population_weights(const Population& population, const Weights& sample, const std::vector<Source>& sources,
                           const std::vector<Attribute>& attributes) {
  std::vector<std::pair<Levels, double>> listed;
  double total = 0;
  for (const auto& cell : population.cells) {
    Levels levels(sources.size(), missing_level);
    for (std::size_t i = 0; i < sources.size(); ++i) {
      if (sources[i].in_population) levels[i] = level_number(attributes[i], cell.levels[*sources[i].in_population]);
    }
    listed.emplace_back(std::move(levels), cell.weight);
  }
  std::ranges::sort(listed);  // So that sums round alike in any order of rows.
  for (const auto& cell : listed) total += cell.second;
  Weights known;
  for (const auto& [levels, weight] : listed) known[levels] += weight / total;

  Weights lacking;
  for (const auto& [voted, weight] : sample) {
    Levels levels = voted;
    for (std::size_t i = 0; i < sources.size(); ++i) {
      if (sources[i].in_population) levels[i] = missing_level;
    }
    lacking[levels] += weight;
  }
  check_cell_count(known.size() * lacking.size());

  Weights product;
  for (const auto& [first, first_weight] : known) {
    for (const auto& [second, second_weight] : lacking) {
      Levels levels = first;
      for (std::size_t i = 0; i < sources.size(); ++i) levels[i] = std::max(first[i], second[i]);
      product[levels] = first_weight * second_weight;
    }
  }
  return product;
}

}  // namespace

void check_population(const Population& population) {
  double total = 0;
  for (const auto& cell : population.cells) {
    if (cell.levels.size() != population.attributes.size()) {
      throw BadInput("a cell of the population does not have one level for each attribute");
    }
    if (!(cell.weight >= 0)) throw BadInput("a weight in the population is not a number, zero or more");
    total += cell.weight;
  }
  if (total <= 0 || !std::isfinite(total)) throw BadInput("the population's weights must have a positive, finite sum");
}

void add_cells(Design& design, const AxisVotes& votes, const std::optional<Population>& population,
               const std::vector<std::string>& attributes) {
  const VoteSet& set = votes.set;
  if (population) check_population(*population);
  std::vector<Source> sources;
  for (const auto& name : attributes) {
    sources.push_back(find_source(name, set, population));
    design.attributes.push_back(merged_attribute(sources.back(), set, population));
  }

  std::vector<std::int64_t> counts(set.cells.size());
  for (const auto position : votes.positions) counts[set.votes[position].cell] += set.votes[position].count;
  std::vector<Levels> voted(set.cells.size());
  Weights sample;
  for (std::size_t c = 0; c < set.cells.size(); ++c) {
    for (std::size_t i = 0; i < sources.size(); ++i) {
      const auto level = set.cells[c][sources[i].in_votes];
      const auto& names = set.attributes[sources[i].in_votes].levels;
      voted[c].push_back(level == missing_level ? level : level_number(design.attributes[i], names[level]));
    }
    if (counts[c] > 0) sample[voted[c]] += static_cast<double>(counts[c]);
  }
  if (sample.empty()) sample[Levels(sources.size(), missing_level)] = 1;

  Weights weights = population ? population_weights(*population, sample, sources, design.attributes) : sample;
  for (const auto& cell : sample) weights.try_emplace(cell.first, 0);
  check_cell_count(weights.size());
  double total = 0;
  for (const auto& cell : weights) total += cell.second;
  for (const auto& [levels, weight] : weights) design.cells.push_back({.levels = levels, .weight = weight / total});
  for (const auto& levels : voted) {
    const auto cell = std::ranges::lower_bound(design.cells, levels, {}, &Cell::levels);
    design.cell_of.push_back(static_cast<std::uint16_t>(cell - design.cells.begin()));
  }
}

}  // namespace hustings::rating
