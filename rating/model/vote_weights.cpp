#include "rating/model/vote_weights.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "rating/model/cluster_scores.hpp"

namespace hustings::rating {
namespace {

// How much people's scores for each model vary, over how much they do for all models, as far as the people are enough
// to tell. Shrinking is done on cube roots, which are close to normal (Wilson and Hilferty 1931).
std::vector<double> relative_design_effects(const Tally& tally, const PooledScores& pooled) {
  const int models = pooled.laplacian.rows();
  std::vector<double> squares(models);
  std::vector<double> squared_shares(models);  // Their sum is one over the effective number of people.
  ClusterScores person(pooled);
  person.for_each_person(tally, [&](double times) {
    for (const int m : person.models) {
      const double share = std::min(1.0, person.information[m] / pooled.laplacian[m][m]);
      // The fit has followed this person by their share of the model's votes, which hides as much of their score.
      squares[m] += times * on_grid(person.scores[m] * person.scores[m] / std::max(0.25, 1 - share));
      squared_shares[m] += times * on_grid(share * share + 1e-9);
    }
  });
  double information = 0;
  for (int m = 0; m < models; ++m) information += pooled.laplacian[m][m];
  const double typical = std::accumulate(squares.begin(), squares.end(), 0.0) / information;
  std::vector<double> ratios(models, 1);
  if (!(typical > 0)) return ratios;

  std::vector<double> gaps(models);
  std::vector<double> noise(models);
  double excess = -models;
  double precision = 0;
  for (int m = 0; m < models; ++m) {
    gaps[m] = std::cbrt(squares[m] / std::max(pooled.laplacian[m][m], 1e-9) / typical) - 1;
    noise[m] = 2 * squared_shares[m] / 9;
    excess += gaps[m] * gaps[m] / noise[m];
    precision += 1 / noise[m];
  }
  const double between = std::max(0.0, excess / precision);
  // One divisive model among many hardly raises `between`, so a gap far beyond its noise is kept regardless.
  constexpr double far_beyond = 6;  // In squared standard errors.
  for (int m = 0; m < models; ++m) {
    double kept = between / (between + noise[m]);
    if (gaps[m] > 0) kept = std::max(kept, 1 - far_beyond * noise[m] / (gaps[m] * gaps[m]));
    ratios[m] = std::pow(1 + kept * gaps[m], 3);
  }
  return ratios;
}

}  // namespace

VoteWeights weigh_votes(const Design& design, const Tally& tally, const PooledScores& pooled,
                        const DesignEffect& effect, double typical) {
  const int models = design.model_count();
  VoteWeights weights{std::vector<double>(models, 1 / std::sqrt(typical))};
  if (design.plain || !effect.value) return weights;
  std::vector<double> effects = relative_design_effects(tally, pooled);
  for (double& own : effects) own = std::max(1.0, typical + effect.by_people() * (own - 1));

  // Sinkhorn's scaling, in half steps. It stops early because some graphs, such as a star, have no solution.
  constexpr int rounds = 8;
  for (int round = 0; round < rounds; ++round) {
    const VoteWeights before = weights;
    for (int a = 0; a < models; ++a) {
      double kept = 0;
      for (int b = 0; b < models; ++b) kept -= a == b ? 0 : before.of(a, b) * pooled.laplacian[a][b];
      if (kept > 0) weights.of_models[a] *= std::sqrt(pooled.laplacian[a][a] / effects[a] / kept);
    }
  }
  return weights;
}

}  // namespace hustings::rating
