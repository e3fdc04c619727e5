#include "rating/fitting/sandwich.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "rating/model/cluster_scores.hpp"
#include "rating/numerics/simd.hpp"
#include "rating/summary/board.hpp"

namespace hustings::rating {
namespace {

// The covariance of the weighted scores as the clusters show it, and the summed variance of its entries once whitened.
struct ScoreScatter {
  Matrix covariance;
  double noise = 0;
};

// By people plus by conversations, less the votes themselves, which both count (Cameron, Gelbach and Miller 2011).
ScoreScatter scatter_of(const Tally& tally, const PooledScores& pooled, const Matrix& metric) {
  constexpr double scale = 0x1p16;  // Keeps small terms from vanishing on the grid.
  ScoreScatter scatter{Matrix(metric.rows(), metric.rows())};
  ClusterScores cluster(pooled, tally.weights);
  const auto add = [&](double times) {
    double length = 0;
    for (const int a : cluster.models) {
      for (const int b : cluster.models) {
        const double product = cluster.scores[a] * cluster.scores[b];
        scatter.covariance[a][b] += times * on_grid(product);
        length += metric[a][b] * product;
      }
    }
    scatter.noise += times * on_grid(scale * length * length);
  };
  cluster.for_each_person(tally, add);
  tally.for_each_conversation([&](std::span<const Ballot> ballots) {
    cluster.sum(ballots);
    add(1);
    cluster.for_each_single(ballots, [&](double times) { add(-times); });
  });
  scatter.noise /= scale;
  return scatter;
}

// The Laplacian of the comparisons, with each pair's information multiplied by a function of its weight.
template <class Multiplier>
Matrix reweighted_laplacian(const Tally& tally, const PooledScores& pooled, Multiplier multiplier) {
  const int models = pooled.laplacian.rows();
  Matrix result(models, models);
  for (int a = 0; a < models; ++a) {
    for (int b = 0; b < a; ++b)
      add_comparison(result, a, b, -pooled.laplacian[a][b] * multiplier(tally.weights.of(a, b)));
  }
  return result;
}

Matrix with_prior(Matrix information, double skill_sd) {
  for (int m = 0; m < information.rows(); ++m) information[m][m] += std::pow(skill_sd, -2) + 1e-10 * information[m][m];
  return information;
}

// Moves `expected` towards the shape that the clusters show, by as much as exceeds noise (Ledoit and Wolf 2004). Its
// size stays, since the design effect has measured that with more care. Returns whether it moved.
bool reshape(Matrix& expected, const Tally& tally, const PooledScores& pooled, double skill_sd) {
  const Matrix metric = inverse(with_prior(expected, skill_sd));
  const ScoreScatter seen = scatter_of(tally, pooled, metric);
  const double size = trace_of_product(metric, seen.covariance) / trace_of_product(metric, expected);
  if (!(size > 1e-6)) return false;
  Matrix departure(expected.rows(), expected.rows());
  add_scaled(departure.values(), seen.covariance.values(), 1 / size);
  add_scaled(departure.values(), expected.values(), -1);
  const Matrix whitened = metric * departure;
  const double kept = 1 - seen.noise / (size * size) / trace_of_product(whitened, whitened);
  if (!(kept > 0 && kept <= 1)) return false;
  add_scaled(expected.values(), departure.values(), kept);
  return true;
}

// Of a symmetric matrix whose eigenvalues are first raised to `least`.
Matrix square_root(const Matrix& matrix, double least) {
  const Matrix vectors = eigenvectors(matrix);
  Matrix scaled = vectors.transposed();
  const Matrix images = scaled * matrix;
  const auto size = static_cast<std::size_t>(matrix.rows());
  for (int i = 0; i < matrix.rows(); ++i) {
    const double root = std::sqrt(std::max(least, dot({images[i], size}, {scaled[i], size})));
    for (double& value : std::span(scaled[i], size)) value *= root;
  }
  return vectors * scaled;
}

}  // namespace

SandwichStretch::SandwichStretch(const Design& design, const Tally& tally, const PooledScores& pooled,
                                 double unweighted, double skill_sd)
    : row_shares_(design.rows) {
  Matrix scores =
      reweighted_laplacian(tally, pooled, [&](double weight) { return weight * (1 + weight * unweighted); });
  if (!reshape(scores, tally, pooled, skill_sd) && unweighted == 0) return;

  // The draws have the covariance A, the inverse of `precision`. They should have A (scores + prior precision) A.
  const Matrix precision = with_prior(reweighted_laplacian(tally, pooled, std::identity()), skill_sd);
  const Matrix whitening = inverse_cholesky_factor(precision);
  double votes = 0;
  double weighted_votes = 0;
  for (const Entry& entry : tally.entries) {
    votes += entry.total();
    weighted_votes += tally.weights.of(entry) * entry.total();
    for (const int row : design.cells[entry.cell].rows) row_shares_[row] += entry.total();
  }
  for (double& share : row_shares_) share /= votes;
  // No direction ends up surer than independent votes would make it.
  const Matrix root =
      square_root(whitening * with_prior(scores, skill_sd) * whitening.transposed(), weighted_votes / votes);
  excess_ = whitening.transposed() * root * whitening * precision;
  excess_.add_to_diagonal(-1);
}

void SandwichStretch::apply(Draws& draws) {
  const int models = excess_.rows();
  if (models == 0) return;
  sampled_theta_.resize(models);
  const std::size_t seen = sampled_theta_[0].size();
  const std::size_t count = draws.size() - seen;
  std::vector<Series> departures;
  for (int m = 0; m < models; ++m) {
    const Series& theta = draws.effect(0, m);
    sampled_theta_[m].insert(sampled_theta_[m].end(), theta.begin() + static_cast<std::ptrdiff_t>(seen), theta.end());
    Series& skill = departures.emplace_back(skill_draws(draws, row_shares_, m));
    if (seen == 0) centre_.push_back(std::accumulate(skill.begin(), skill.end(), 0.0) / static_cast<double>(count));
    for (float& value : skill) value -= static_cast<float>(centre_[m]);
  }
  simd::vectorised([&] {
    for (int a = 0; a < models; ++a) {
      for (int b = 0; b < models; ++b)
        simd::add_scaled(&draws.effects[a][seen], &departures[b][seen], static_cast<float>(excess_[a][b]), count);
    }
  });
}

}  // namespace hustings::rating
