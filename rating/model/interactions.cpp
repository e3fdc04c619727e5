#include "rating/model/interactions.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "rating/numerics/distributions.hpp"
#include "rating/numerics/exact_sums.hpp"

namespace hustings::rating {
namespace {

// Shared among the pairs of attributes. It is strict because a cross makes sampling several times slower, and a
// combination that is reported has an effect of its own regardless.
constexpr double screening_level = 0.005;
constexpr int most_crosses = 4;

// One model's weighted score and information among some votes.
struct ModelScore {
  double score = 0;
  double information = 0;
};

using AttributePair = std::pair<int, int>;
using CellScores = std::vector<std::vector<ModelScore>>;                // By cell, then model; empty without votes.
using Combinations = std::map<AttributePair, std::vector<ModelScore>>;  // By two levels, then model.

CellScores scores_by_cell(const Design& design, const Tally& tally, const PooledScores& pooled) {
  CellScores cells(design.cells.size());
  for (const Ballot& ballot : tally.ballots) {
    const Entry& entry = pooled.entry(ballot);
    auto& models = cells[entry.cell];
    models.resize(design.models.size());
    const double score = ballot.count * on_grid(tally.weights.of(entry) * pooled.score(ballot));
    const double information = ballot.count * on_grid(tally.weights.of(entry) * pooled.information(ballot));
    models[entry.a] = {models[entry.a].score + score, models[entry.a].information + information};
    models[entry.b] = {models[entry.b].score - score, models[entry.b].information + information};
  }
  return cells;
}

AttributePair levels_of(const Cell& cell, AttributePair attributes) {
  return {cell.levels[attributes.first], cell.levels[attributes.second]};
}

Combinations combine(const Design& design, const CellScores& cells, AttributePair attributes) {
  Combinations table;
  for (std::size_t c = 0; c < cells.size(); ++c) {
    const AttributePair levels = levels_of(design.cells[c], attributes);
    if (cells[c].empty() || levels.first == missing_level || levels.second == missing_level) continue;
    auto& sums = table[levels];
    sums.resize(cells[c].size());
    for (std::size_t m = 0; m < sums.size(); ++m)
      sums[m] = {sums[m].score + cells[c][m].score, sums[m].information + cells[c][m].information};
  }
  return table;
}

struct Misfit {
  double chi_squared = 0;
  double degrees = 0;
};

// What is left of one model's scores after the best sum of an effect for each level of each attribute.
Misfit misfit_of(const Combinations& table, std::size_t model, int first_levels, int second_levels) {
  // About that of two votes. It keeps an upset or two, whose chance is far from normal, from looking like evidence.
  constexpr double added_variance = 0.5;
  constexpr double ridge = 1e-4;
  const int levels = first_levels + second_levels;
  Matrix information(levels, levels);
  std::vector<double> scores(levels);
  Misfit misfit;
  for (const auto& [combination, models] : table) {
    const auto [score, own] = models[model];
    if (own <= 0) continue;
    const double kept = own / (own + added_variance);
    misfit = {misfit.chi_squared + kept * score * score / own, misfit.degrees + 1};
    for (const int level : {combination.first, first_levels + combination.second}) {
      scores[level] += kept * score;
      for (const int other : {combination.first, first_levels + combination.second})
        information[level][other] += kept * own;
    }
  }
  Matrix ridged = information;
  for (int level = 0; level < levels; ++level) ridged[level][level] += ridge + 1e-10 * information[level][level];
  const Matrix covariance = inverse(ridged);
  std::vector<double> effects(levels);
  apply(covariance, scores.data(), effects.data());
  return {misfit.chi_squared - dot(scores, effects), misfit.degrees - trace_of_product(covariance, information)};
}

// Looks for one model that interacts strongly, and for many that do a little. The smaller, the clearer.
double interaction_p_value(const Design& design, const Combinations& table, AttributePair attributes) {
  if (table.size() > max_levels) return 1;
  const double models = design.model_count();
  const auto levels = [&](int attribute) { return static_cast<int>(design.attributes[attribute].levels.size()); };
  Misfit all;
  double least = 1;
  for (std::size_t m = 0; m < design.models.size(); ++m) {
    const Misfit own = misfit_of(table, m, levels(attributes.first), levels(attributes.second));
    if (own.degrees < 0.5) continue;
    least = std::min(least, models * chi_squared_tail(own.chi_squared, own.degrees));
    all = {all.chi_squared + own.chi_squared, all.degrees + own.degrees};
  }
  // Scores sum to zero over the models.
  const double distinct = (models - 1) / models;
  return all.degrees == 0 ? 1
                          : 2 * std::min(least, chi_squared_tail(distinct * all.chi_squared, distinct * all.degrees));
}

// Takes out what a cross will explain, so that attributes that only go together with its own are not crossed too.
void explain(const Design& design, AttributePair attributes, CellScores& cells) {
  const Combinations table = combine(design, cells, attributes);
  for (std::size_t c = 0; c < cells.size(); ++c) {
    const auto sums = table.find(levels_of(design.cells[c], attributes));
    for (std::size_t m = 0; sums != table.end() && m < cells[c].size(); ++m) {
      const ModelScore& whole = sums->second[m];
      if (whole.information > 0) cells[c][m].score -= cells[c][m].information * whole.score / whole.information;
    }
  }
}

}  // namespace

void add_needed_crosses(Design& design, const Tally& tally, const PooledScores& pooled) {
  if (design.plain || design.attributes.size() < 2) return;
  CellScores cells = scores_by_cell(design, tally, pooled);
  std::vector<AttributePair> pairs;
  for (int second = 1; second < std::ssize(design.attributes); ++second) {
    for (int first = 0; first < second; ++first) {
      const bool crossed = std::ranges::any_of(design.factors, [&](const Factor& factor) {
        return std::ranges::count(factor.attributes, first) > 0 && std::ranges::count(factor.attributes, second) > 0;
      });
      if (crossed) {
        explain(design, {first, second}, cells);
      } else {
        pairs.emplace_back(first, second);
      }
    }
  }
  const double level = screening_level / static_cast<double>(std::max<std::size_t>(pairs.size(), 1));
  for (int added = 0; added < most_crosses;) {
    // Among p-values too small to tell apart, the cross with the fewest levels is taken.
    std::optional<std::tuple<double, std::size_t, AttributePair>> clearest;
    for (const AttributePair& pair : pairs) {
      const Combinations table = combine(design, cells, pair);
      const std::tuple found(interaction_p_value(design, table, pair), table.size(), pair);
      if (std::get<0>(found) < level && (!clearest || found < *clearest)) clearest = found;
    }
    if (!clearest) return;
    const AttributePair chosen = std::get<2>(*clearest);
    std::erase(pairs, chosen);
    if (!add_cross(design, chosen.first, chosen.second)) continue;
    explain(design, chosen, cells);
    ++added;
  }
}

}  // namespace hustings::rating
