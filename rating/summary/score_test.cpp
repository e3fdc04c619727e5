// Level l has a score U_l over the models and an information H_l from the pairs that it really saw. After what all
// levels share is projected out, the statistic is the sum of U_l' W_l U_l with W_l = inverse(H_l + k I). That is Rao's
// test when votes are many and a variance-component test (Lin 1997) when they are few. Its null distribution is matched
// by a scaled chi-squared with the same mean and variance (Satterthwaite 1946).
#include "rating/summary/score_test.hpp"

#include <algorithm>

#include "rating/numerics/distributions.hpp"

namespace hustings::rating {
namespace {

// k above: the test is at its strongest against a tau of 0.1.
constexpr double ridge = 100;

// With C the scores' covariance: the traces of W C and of its square.
struct Traces {
  double first = 0;
  double second = 0;
};

struct LevelScores {
  std::vector<Matrix> information;
  Matrix scores;
  std::vector<double> cell_information;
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

LevelScores level_scores(const Design& design, const Tally& tally, const Parameters& at, std::size_t factor,
                         double weight) {
  const int levels = design.factors[factor].size();
  const int models = design.model_count();
  LevelScores result{std::vector(levels, Matrix(models, models)), Matrix(levels, models),
                     std::vector<double>(design.cells.size())};
  const auto chances = chances_at(at, design, tally);
  for (std::size_t i = 0; i < tally.entries.size(); ++i) {
    const Entry& entry = tally.entries[i];
    const double information = weight * entry.total() * chances[i].skill_information();
    result.cell_information[entry.cell] += information;
    const int level = design.cells[entry.cell].level_of_factor[factor];
    if (level == missing_level) continue;
    const double score = weight * chances[i].skill_score(entry);
    result.scores[level][entry.a] += score;
    result.scores[level][entry.b] -= score;
    add_comparison(result.information[level], entry.a, entry.b, information);
  }
  return result;
}

// Acts as the pseudo-inverse on anything in the matrix's range.
Matrix near_inverse(Matrix information) {
  for (int i = 0; i < information.rows(); ++i) information[i][i] += 1e-6 + 1e-10 * information[i][i];
  return inverse(information);
}

// Returns the statistic, and its traces as if the null fit had no other factors.
std::pair<double, Traces> statistic(const LevelScores& levels, const Workers& workers) {
  const int models = levels.scores.columns();
  Matrix all_information(models, models);
  std::vector<double> all_scores(models);
  for (int l = 0; l < levels.scores.rows(); ++l) {
    add_scaled(all_information.values(), levels.information[l].values(), 1);
    add_scaled(all_scores, {levels.scores[l], all_scores.size()}, 1);
  }
  const Matrix shared = near_inverse(all_information);
  std::vector<double> shift(models);
  apply(shared, all_scores.data(), shift.data());

  double value = 0;
  Traces traces;
  Matrix sandwiches = all_information;  // Becomes the sum of H W H, which is H - k W H.
  Matrix squares(models, models);       // The sum of (W H)^2.
  std::vector<double> residual(models);
  std::vector<double> weighted(models);
  for (int l = 0; l < levels.scores.rows(); ++l) {
    workers.check_stop();
    Matrix ridged = levels.information[l];
    apply(ridged, shift.data(), residual.data());
    add_scaled(residual, {levels.scores[l], residual.size()}, -1);
    ridged.add_to_diagonal(ridge);
    const Matrix weights = inverse(ridged);
    apply(weights, residual.data(), weighted.data());
    value += dot(residual, weighted);

    Matrix reach(models, models);  // W H = I - k W
    reach.add_to_diagonal(1);
    add_scaled(reach.values(), weights.values(), -ridge);
    for (int m = 0; m < models; ++m) traces.first += reach[m][m];
    traces.second += dot(reach.values(), reach.values());
    add_scaled(sandwiches.values(), reach.values(), -ridge);
    add_scaled(squares.values(), (reach * reach).values(), 1);
  }
  const Matrix absorbed = shared * sandwiches;
  const double absorbed_trace = trace_of_product(shared, sandwiches);
  traces.first -= absorbed_trace;
  traces.second +=
      trace_of_product(absorbed, absorbed) - 2 * (absorbed_trace - ridge * trace_of_product(shared, squares));
  return {value, traces};
}

// The same traces along one typical direction among the models, with other factors fitted at these spreads.
Traces typical_traces(const Design& design, const std::vector<double>& cell_information, std::size_t tested,
                      const std::vector<double>& tau) {
  Matrix information(design.rows, design.rows);
  for (std::size_t c = 0; c < design.cells.size(); ++c) {
    const double typical = 2 * cell_information[c] / (design.model_count() - design.components());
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
  for (std::size_t f = 0; f < tau.size(); ++f) {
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

double test_factor(Density density, const Tally& tally, std::size_t tested, std::vector<double> tau,
                   double design_effect, const Workers& workers) {
  const Design& design = density.design();
  std::vector<bool> voted(design.cells.size());
  for (const Entry& entry : tally.entries) voted[entry.cell] = true;
  for (std::size_t f = 0; f < tau.size(); ++f) {
    if (determines(design, voted, f, tested)) tau[f] = 0;
  }
  const Point null_fit = find_mode(density, Conditional(density.stand_in(), tau), workers);
  const LevelScores levels = level_scores(design, tally, null_fit.parameters, tested, 1 / design_effect);
  auto [value, traces] = statistic(levels, workers);
  constexpr double no_information = 1e-4;
  if (traces.first < no_information) return 1;

  // Other factors that go together with this one absorb part of its scores.
  const Traces with_others = typical_traces(design, levels.cell_information, tested, tau);
  const Traces alone = typical_traces(design, levels.cell_information, tested, std::vector<double>(tau.size()));
  const double mean = traces.first * with_others.first / alone.first;
  const double half_variance = traces.second * with_others.second / alone.second;
  if (!(mean > 0 && half_variance > 0)) return 1;
  return chi_squared_tail(value * mean / half_variance, mean * mean / half_variance);
}

}  // namespace

std::vector<double> test_factors(const Density& density, const Tally& tally, const std::vector<double>& tau,
                                 double design_effect, Workers& workers) {
  std::vector<double> p_values(tau.size());
  workers.for_each(tau.size(),
                   [&](std::size_t f) { p_values[f] = test_factor(density, tally, f, tau, design_effect, workers); });
  return p_values;
}

}  // namespace hustings::rating
