// Level l has a score U_l over the models and an information H_l from the pairs that it really saw. After what all
// levels share is projected out, the statistic is the sum of U_l' W_l U_l with W_l = inverse(H_l + k I). That is Rao's
// test when votes are many and a variance-component test (Lin 1997) when they are few. Its null distribution is matched
// by a scaled chi-squared with the same mean and variance (Satterthwaite 1946).
//
// Those moments are found twice, and the larger p-value stands. The model's own information, times the design effect,
// holds however few the votes are. The spread of people's own scores holds when a few people cast many of them.
//
// That statistic sees many small differences. A second test looks for one large one, and Simes's (1986) rule joins
// them.
#include "rating/summary/score_test.hpp"

#include <algorithm>

#include "rating/numerics/distributions.hpp"
#include "rating/numerics/exact_sums.hpp"
#include "rating/summary/largest_difference.hpp"
#include "rating/summary/level_scores.hpp"

namespace hustings::rating {
namespace {

// k above, for independent votes: the test is at its strongest against a tau of 0.1.
constexpr double ridge = 100;

// For a statistic U' A U whose scores have covariance C: the traces of A C and of its square. Under the null they are
// its mean and half of its variance.
struct Traces {
  double first = 0;
  double second = 0;
};

bool determines(const Design& design, const std::vector<bool>& voted, std::size_t finer, std::size_t coarser) {
  std::vector<int> parents(design.factors[finer].size(), missing_level);
  for (std::size_t c = 0; c < design.cells.size(); ++c) {
    const int child = design.cells[c].level_of_factor[finer];
    const int parent = design.cells[c].level_of_factor[coarser];
    if (!voted[c] || child == missing_level || parent == missing_level) continue;
    if (parents[child] != missing_level && parents[child] != parent) return false;
    parents[child] = parent;
  }
  return true;
}

// Acts as the pseudo-inverse on anything in the matrix's range.
Matrix near_inverse(Matrix information) {
  for (int i = 0; i < information.rows(); ++i) information[i][i] += 1e-6 + 1e-10 * information[i][i];
  return inverse(information);
}

// The statistic as U' A U, where the block of A for levels l and j is -B_l - B_j', plus W_l if they are the same.
class Statistic {
 public:
  Statistic(const LevelScores& levels, double k, const Workers& workers)
      : workers_(workers), k_(k), offset_(levels.models(), levels.models()) {
    const int models = levels.models();
    Matrix all_information(models, models);
    std::vector<double> all_scores(models);
    for (int l = 0; l < levels.levels(); ++l) {
      add_scaled(all_information.values(), levels.information[l].values(), 1);
      add_scaled(all_scores, {levels.scores[l], all_scores.size()}, 1);
    }
    shared_ = near_inverse(all_information);
    std::vector<double> shift(models);
    apply(shared_, all_scores.data(), shift.data());

    Matrix sandwiches(models, models);  // The sum of H W H.
    std::vector<double> residual(models);
    std::vector<double> weighted(models);
    for (int l = 0; l < levels.levels(); ++l) {
      workers.check_stop();
      Matrix ridged = levels.information[l];
      apply(ridged, shift.data(), residual.data());
      add_scaled(residual, {levels.scores[l], residual.size()}, -1);
      ridged.add_to_diagonal(k);
      apply(weights_.emplace_back(inverse(ridged)), residual.data(), weighted.data());
      value_ += dot(residual, weighted);
      add_scaled(sandwiches.values(), (levels.information[l] * reach(l)).values(), 1);
    }
    add_scaled(offset_.values(), (shared_ * sandwiches * shared_).values(), -0.5);
  }

  double value() const { return value_; }
  const Matrix& shared_covariance() const { return shared_; }

  // With each level's scores independent of the others', and these covariances.
  Traces traces(const std::vector<Matrix>& covariances) const {
    const int models = shared_.rows();
    Traces traces;
    Matrix all(models, models);
    Matrix once(models, models);   // The sum of C B.
    Matrix twice(models, models);  // The sum of B' C B.
    for (std::size_t l = 0; l < covariances.size(); ++l) {
      workers_.check_stop();
      const Matrix& covariance = covariances[l];
      const Matrix b = coupling(l);
      const Matrix coupled = covariance * b;
      const Matrix weighted = weights_[l] * covariance;
      traces.first += trace_of_product(weights_[l], covariance) - 2 * trace_of_product(b, covariance);
      traces.second += trace_of_product(weighted, weighted) - 4 * trace_of_product(covariance * weighted, b);
      add_scaled(all.values(), covariance.values(), 1);
      add_scaled(once.values(), coupled.values(), 1);
      add_scaled(twice.values(), (b.transposed() * coupled).values(), 1);
    }
    traces.second += 2 * trace_of_product(once, once) + 2 * trace_of_product(twice, all);
    return traces;
  }

  // A's blocks for each level with itself.
  std::vector<Matrix> diagonal_blocks() const {
    std::vector<Matrix> blocks = weights_;
    for (std::size_t l = 0; l < blocks.size(); ++l) {
      const Matrix b = coupling(l);
      add_scaled(blocks[l].values(), b.values(), -1);
      add_scaled(blocks[l].values(), b.transposed().values(), -1);
    }
    return blocks;
  }

 private:
  // W H, which is I - k W.
  Matrix reach(std::size_t level) const {
    Matrix result(shared_.rows(), shared_.rows());
    result.add_to_diagonal(1);
    add_scaled(result.values(), weights_[level].values(), -k_);
    return result;
  }

  // B above.
  Matrix coupling(std::size_t level) const {
    Matrix result = reach(level) * shared_;
    add_scaled(result.values(), offset_.values(), 1);
    return result;
  }

  const Workers& workers_;
  double k_;
  Matrix shared_;
  Matrix offset_;
  std::vector<Matrix> weights_;
  double value_ = 0;
};

// The traces along one typical direction among the models, with other factors fitted at these spreads.
Traces typical_traces(const Design& design, const std::vector<double>& cell_information, std::size_t tested,
                      const std::vector<double>& tau, double design_effect) {
  Matrix information(design.rows, design.rows);
  for (std::size_t c = 0; c < design.cells.size(); ++c) {
    const double typical = 2 * cell_information[c] / design_effect / (design.model_count() - design.components());
    // Row 0 stands for what the tested levels share, so it leaves out the cells that have none of them.
    const auto rows = std::span(design.cells[c].rows).subspan(design.cells[c].level_of_factor[tested] == missing_level);
    for (const int row : rows) {
      for (const int other : rows) information[row][other] += typical;
    }
  }
  const Factor& factor = design.factors[tested];
  std::vector<double> weights;
  for (int row = factor.first_row; row < factor.first_row + factor.size(); ++row)
    weights.push_back(1 / (information[row][row] + ridge));

  const auto integrate_out = [&](int row, double prior_precision) {
    const std::vector<double> line(information[row], information[row] + design.rows);
    for (int i = 0; i < design.rows; ++i)
      add_scaled({information[i], line.size()}, line, -line[i] / (line[row] + prior_precision));
  };
  integrate_out(0, 1e-6);
  for (std::size_t f = 0; f < design.factors.size(); ++f) {
    for (int level = 0; tau[f] > 0 && level < design.factors[f].size(); ++level) {
      integrate_out(design.factors[f].first_row + level, 1 / (tau[f] * tau[f]));
    }
  }
  Traces traces;
  for (int i = 0; i < factor.size(); ++i) {
    const double* const line = information[factor.first_row + i] + factor.first_row;
    traces.first += weights[i] * line[i];
    for (int j = 0; j < factor.size(); ++j) traces.second += weights[i] * weights[j] * line[j] * line[j];
  }
  return traces;
}

// The statistic is a sum over pairs of people. This is the sum of the squared terms of each person with themselves,
// which are known once their score is, and so add nothing to its variance.
double own_terms(const LevelScores& levels, const Statistic& statistic) {
  const std::vector<Matrix> blocks = statistic.diagonal_blocks();
  constexpr double scale = 0x1p10;  // Keeps small terms from vanishing on the grid.
  double squares = 0;
  levels.for_each_person([&](int level, std::span<const int> seen, std::span<const double> own) {
    double term = 0;
    for (std::size_t i = 0; i < seen.size(); ++i) {
      const double* const row = blocks[level][seen[i]];
      double others = 0;
      for (std::size_t j = i + 1; j < seen.size(); ++j) others += row[seen[j]] * own[j];
      term += own[i] * (own[i] * row[seen[i]] + 2 * others);
    }
    squares += on_grid(scale * term * term);
  });
  return squares / scale;
}

// The chance of more than `value`, for a chi-squared of the shape that `traces` give, with `known` less half-variance.
double tail(double value, const Traces& traces, double known = 0) {
  if (!(traces.first > 0 && traces.second > known)) return 1;
  const double degrees = traces.first * traces.first / traces.second;
  const double x = degrees + (value - traces.first) * std::sqrt(degrees / (traces.second - known));
  return x > 0 ? chi_squared_tail(x, degrees) : 1;
}

// The model without the tested factor, or any other that determines it.
Conditional without_factor(const Design& design, const Tally& tally, const Approximation& approximation,
                           std::size_t tested) {
  std::vector<bool> voted(design.cells.size());
  for (const Entry& entry : tally.entries) voted[entry.cell] = true;
  std::vector<double> tau = approximation.typical_tau();
  Matrix outliers = approximation.outliers;
  for (std::size_t f = 0; f < design.factors.size(); ++f) {
    if (!determines(design, voted, f, tested)) continue;
    tau[f] = 0;
    const Factor& factor = design.factors[f];
    if (outliers.rows() > 0) std::fill(outliers[factor.first_row], outliers[factor.first_row + factor.size()], 0);
  }
  return {approximation.stand_in, tau, std::move(outliers)};
}

void test_factor(Density density, const Tally& tally, const Conditional& null_model, std::size_t tested,
                 double design_effect, FactorResult& result, const Workers& workers) {
  const Design& design = density.design();
  const std::vector<double>& tau = null_model.tau();
  const Point null_fit = find_mode(density, null_model, workers);
  const LevelScores levels(design, tally, null_fit.parameters, tested);
  const Statistic statistic(levels, ridge * design_effect, workers);
  const Traces by_model = statistic.traces(levels.information);
  constexpr double no_information = 1e-4;
  if (by_model.first < no_information) return;

  // Other factors that go together with this one absorb part of its scores.
  const Traces with_others = typical_traces(design, levels.cell_information, tested, tau, design_effect);
  const Traces alone =
      typical_traces(design, levels.cell_information, tested, std::vector<double>(tau.size()), design_effect);
  const Traces kept{with_others.first / alone.first, with_others.second / alone.second};
  const auto reduced = [&](const Traces& all) { return Traces{all.first * kept.first, all.second * kept.second}; };
  result.p_value = tail(statistic.value() / design_effect, reduced(by_model));

  const std::vector<Matrix> among_people = levels.covariances_among_people();
  if (tally.ballots.front().participant != no_participant) {
    result.p_value = std::max(result.p_value, tail(statistic.value(), reduced(statistic.traces(among_people)),
                                                   kept.second * own_terms(levels, statistic)));
  }
  if (design.plain) return;

  const LargestDifference largest =
      find_largest_difference(levels, statistic.shared_covariance(), among_people, design_effect);
  result.p_value = std::min(2 * std::min(result.p_value, largest.p_value), std::max(result.p_value, largest.p_value));
  if (largest.p_value < 0.05) {
    const LevelResult& level = result.levels[largest.level];
    result.standout = {design.models[largest.model], level.level, level.stratum, largest.higher, largest.p_value};
  }
}

}  // namespace

void test_factors(const Design& design, const Tally& tally, const Likelihood& likelihood,
                  const Approximation& approximation, const std::vector<double>& design_effects,
                  std::vector<FactorResult>& factors, Workers& workers) {
  workers.for_each(factors.size(), [&](std::size_t f) {
    test_factor(Density(design, approximation.stand_in, likelihood), tally,
                without_factor(design, tally, approximation, f), f, design_effects[f], factors[f], workers);
  });
}

}  // namespace hustings::rating
