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
  for (int i = 0; i < laplacian.rows(); ++i) laplacian[i][i] *= 1 + 1e-12;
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

RepeatVoters measure_repeat_voters(const Design& design, const Tally& tally, const PooledFit& pooled) {
  RepeatVoters result;
  tally.for_each_participant([&](auto) { ++result.participants; });
  if (result.participants < 2) return result;

  const int models = design.model_count();
  Matrix laplacian(models, models);
  Matrix leads(models, models);
  for (const Entry& pair : entries_by_pair(tally, models)) {
    const Chances chances(pooled.skills[pair.a] - pooled.skills[pair.b], std::exp(pooled.log_nu));
    add_comparison(laplacian, pair.a, pair.b, pair.total() * chances.skill_information());
    leads[pair.a][pair.b] = on_grid(chances.lead);
  }
  const Matrix covariance = inverse_laplacian(laplacian, design);
  const auto score_of = [&](const Ballot& ballot, const Entry& entry) {
    return (1 - static_cast<int>(ballot.outcome) - leads[entry.a][entry.b]) / 2;
  };

  double trace = 0;
  std::vector<double> scores(models);
  std::vector<double> squares(models);
  std::vector<std::uint32_t> seen_by(models, no_participant);
  std::vector<int> seen(models + 1);
  const auto unnamed = tally.for_each_participant([&](std::span<const Ballot> ballots) {
    std::size_t count = 0;
    for (const Ballot& ballot : ballots) {
      const Entry& entry = tally.entries[ballot.entry];
      const double score = ballot.count * score_of(ballot, entry);
      scores[entry.a] += score;
      scores[entry.b] -= score;
      for (const int model : {entry.a, entry.b}) {
        seen[count] = model;
        count += std::exchange(seen_by[model], ballot.participant) != ballot.participant;
      }
    }
    double form = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const double* const row = covariance[seen[i]];
      const double score = std::exchange(scores[seen[i]], 0);
      squares[seen[i]] += on_grid(score * score);
      double others = 0;
      for (std::size_t j = i + 1; j < count; ++j) others += row[seen[j]] * scores[seen[j]];
      form += score * (score * row[seen[i]] + 2 * others);
    }
    trace += on_grid(form);
  });

  auto people = static_cast<double>(result.participants);
  for (const Ballot& ballot : unnamed) {
    const Entry& entry = tally.entries[ballot.entry];
    const double variance =
        covariance[entry.a][entry.a] + covariance[entry.b][entry.b] - 2 * covariance[entry.a][entry.b];
    trace += ballot.count * on_grid(std::pow(score_of(ballot, entry), 2) * variance);
    people += ballot.count;
  }
  result.design_effect = trace / (models - design.components()) * people / (people - 1);

  // Under these bounds a model's own ratio is high by chance too often to be worth a warning.
  constexpr double least_information = 5;
  constexpr double notable_ratio = 3;
  for (int m = 0; m < models; ++m) {
    const double allowed = notable_ratio * std::max(1.0, *result.design_effect) * laplacian[m][m];
    if (laplacian[m][m] >= least_information && squares[m] > allowed) result.uneven.push_back(design.models[m]);
  }
  return result;
}

}  // namespace hustings::rating
