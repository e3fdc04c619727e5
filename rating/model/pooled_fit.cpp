#include "rating/model/pooled_fit.hpp"

#include <algorithm>
#include <utility>

#include "rating/numerics/exact_sums.hpp"

namespace hustings::rating {
namespace {

std::vector<Entry> entries_by_pair(const Tally& tally, std::size_t models) {
  std::vector<int> places(models * models, -1);
  std::vector<Entry> pairs;
  for (const Entry& entry : tally.entries) {
    int& place = places[entry.a * models + entry.b];
    if (place < 0) {
      place = static_cast<int>(pairs.size());
      pairs.push_back({.a = entry.a, .b = entry.b});
    }
    for (std::size_t outcome = 0; outcome < 3; ++outcome) pairs[place].counts[outcome] += entry.counts[outcome];
  }
  return pairs;
}

// `point` is the skills, then log nu.
double log_posterior(const std::vector<double>& point, const std::vector<Entry>& pairs, const Priors& priors) {
  const auto skills = std::span(point).first(point.size() - 1);
  const double nu = std::exp(point.back());
  double value =
      -dot(skills, skills) / (2 * std::pow(priors.skill_sd, 2)) - std::pow(point.back() / priors.tie_sd, 2) / 2;
  for (const Entry& pair : pairs) {
    const double half = (point[pair.a] - point[pair.b]) / 2;
    value += pair.margin() * half + pair.ties() * point.back() - pair.total() * std::log(2 * std::cosh(half) + nu);
  }
  return value;
}

// Returns Newton's step, and its length squared in posterior standard deviations.
std::pair<std::vector<double>, double> newton_step(const std::vector<double>& point, const std::vector<Entry>& pairs,
                                                   const Priors& priors) {
  const int tie = static_cast<int>(point.size()) - 1;
  Matrix information(tie + 1, tie + 1);
  std::vector<double> gradient(point.size());
  for (int i = 0; i <= tie; ++i) {
    information[i][i] = std::pow(i == tie ? priors.tie_sd : priors.skill_sd, -2);
    gradient[i] = -point[i] * information[i][i];
  }
  const double nu = std::exp(point[tie]);
  for (const Entry& pair : pairs) {
    const Chances chances(point[pair.a] - point[pair.b], nu);
    gradient[pair.a] += chances.skill_score(pair);
    gradient[pair.b] -= chances.skill_score(pair);
    gradient[tie] += chances.tie_score(pair);
    add_comparison(information, pair.a, pair.b, pair.total() * chances.skill_information());
    information[tie][tie] += pair.total() * chances.tie_information();
    information[tie][pair.a] = information[pair.a][tie] += pair.total() * chances.cross_information();
    information[tie][pair.b] = information[pair.b][tie] -= pair.total() * chances.cross_information();
  }
  const Matrix whitening = inverse_cholesky_factor(information);
  std::vector<double> whitened(point.size());
  std::vector<double> step(point.size());
  apply(whitening, gradient.data(), whitened.data());
  apply(whitening.transposed(), whitened.data(), step.data());
  return {step, dot(whitened, whitened)};
}

// Scores sum to zero within a component, so on them this acts as the Laplacian's pseudo-inverse.
Matrix inverse_laplacian(Matrix laplacian, const Design& design) {
  for (int component = 0; component < design.components(); ++component) {
    const int first = design.component_starts[component];
    laplacian[first][first] = 2 * laplacian[first][first] + 1;
  }
  // An axis with no votes has no information at all.
  for (int i = 0; i < laplacian.rows(); ++i) laplacian[i][i] = laplacian[i][i] > 0 ? laplacian[i][i] * (1 + 1e-12) : 1;
  return inverse(laplacian);
}

}  // namespace

PooledFit fit_pooled(const Design& design, const Tally& tally) {
  const auto pairs = entries_by_pair(tally, design.models.size());
  std::vector<double> point(design.models.size() + 1);
  double ties = 0.5;
  double decided = 1;
  for (const Entry& pair : pairs) {
    ties += pair.ties();
    decided += pair.total() - pair.ties();
  }
  point.back() = std::log(2 * ties / decided);

  double value = log_posterior(point, pairs, design.priors);
  for (int iteration = 0; iteration < 100; ++iteration) {
    const auto [step, length_squared] = newton_step(point, pairs, design.priors);
    for (int halvings = 0; halvings < 30; ++halvings) {
      auto next = point;
      add_scaled(next, step, std::ldexp(1, -halvings));
      if (const double reached = log_posterior(next, pairs, design.priors); reached >= value) {
        point = std::move(next);
        value = reached;
        break;
      }
    }
    if (length_squared < 0.01) break;
  }
  return {{point.begin(), point.end() - 1}, point.back()};
}

PooledScores::PooledScores(const Design& design, const Tally& tally, const PooledFit& pooled)
    : laplacian(design.model_count(), design.model_count()),
      contrasts(design.model_count() - design.components()),
      tally_(tally),
      leads_(laplacian),
      informations_(laplacian) {
  for (const Entry& pair : entries_by_pair(tally, design.models.size())) {
    const Chances chances(pooled.skills[pair.a] - pooled.skills[pair.b], std::exp(pooled.log_nu));
    add_comparison(laplacian, pair.a, pair.b, pair.total() * chances.skill_information());
    leads_[pair.a][pair.b] = on_grid(chances.lead);
    informations_[pair.a][pair.b] = on_grid(chances.skill_information() + 1e-9);
  }
  covariance = inverse_laplacian(laplacian, design);
}

}  // namespace hustings::rating
