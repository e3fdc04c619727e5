#include "rating/matchmaking/rules.hpp"

#include <algorithm>
#include <cmath>

#include "rating/matchmaking/skill.hpp"

// The powers in these rules were chosen by simulation. A higher one concentrates the draws.
namespace hustings::rating {
namespace {

double square(double x) { return x * x; }

// The squared gap between two skills, in standard deviations.
double z_squared(Belief a, Belief b) { return square(a.mean - b.mean) / (a.variance + b.variance); }

// For each player, the sum of a symmetric term over all the others. The nearest four each way in the ranking are taken
// one by one, and the rest at widening steps, each standing for its step: n log n terms in place of n squared.
template <class Term>
std::vector<double> sum_over_rivals(const Beliefs& beliefs, std::span<const int> players, Term term) {
  std::vector<std::pair<double, int>> ranking;
  ranking.reserve(players.size());
  for (const int model : players) ranking.emplace_back(beliefs[model].mean, model);
  std::ranges::sort(ranking);
  std::vector<double> sums(beliefs.size());
  for (std::size_t apart = 1, step = 1; apart < ranking.size(); apart += step, step = apart < 4 ? 1 : 1 + apart / 2) {
    for (std::size_t place = apart; place < ranking.size(); ++place) {
      const int a = ranking[place - apart].second;
      const int b = ranking[place].second;
      const double value = static_cast<double>(step) * term(beliefs[a], beliefs[b]);
      sums[a] += value;
      sums[b] += value;
    }
  }
  return sums;
}

// Match quality itself falls too slowly with the gap to do better than uniform pairs.
double closeness(Belief a, Belief b) {
  return square(square(match_quality({a.mean, std::sqrt(a.variance)}, {b.mean, std::sqrt(b.variance)})));
}

// Closeness alone locks onto one pair; with the variance, the draw moves on once a pair is known. The root keeps the
// top of the board, where close matches are few, from being starved.
std::vector<double> needs_for_close_matches(const Beliefs& beliefs, std::span<const int> players) {
  std::vector<double> needs = sum_over_rivals(beliefs, players, closeness);
  for (const int model : players) needs[model] = std::sqrt(needs[model] * beliefs[model].variance);
  return needs;
}

// Near 1 while the order of two models is open, and near 0 once it is settled.
double doubt(Belief a, Belief b) { return std::exp(-z_squared(a, b)); }

// A game takes about v^2 / 4 from a model's variance v. That narrows its gap to each rival, of variance s^2, by a share
// in proportion to v^2 / s^2, which matters as far as their order is in doubt.
std::vector<double> needs_for_whole_ranking(const Beliefs& beliefs, std::span<const int> players) {
  std::vector<double> needs =
      sum_over_rivals(beliefs, players, [](Belief a, Belief b) { return doubt(a, b) / (a.variance + b.variance); });
  for (const int model : players) needs[model] = square(needs[model] * square(beliefs[model].variance));
  return needs;
}

// Picking the leader over a challenger loses s (phi(z) - z Phi(-z)) of skill on average, where s^2 is the variance of
// their gap. The slope of that in s^2 is phi(z) / 2s. A need is this slope times the model's own part of s^2.
std::vector<double> needs_for_the_best(const Beliefs& beliefs, std::span<const int> players) {
  const int leader = std::ranges::max(players, {}, [&](int model) { return beliefs[model].mean; });
  const Belief best = beliefs[leader];
  std::vector<double> needs(beliefs.size());
  for (const int model : players) {
    if (model == leader) continue;
    const Belief own = beliefs[model];
    const double slope = std::exp(-z_squared(own, best) / 2) / std::sqrt(own.variance + best.variance);
    needs[model] = slope * own.variance;
    needs[leader] += slope * best.variance;
  }
  return needs;
}

}  // namespace

Rule rule_for(Aim aim) {
  if (aim == Aim::whole_ranking)
    return {needs_for_whole_ranking, [](Belief a, Belief b, double) { return doubt(a, b); }};
  if (aim == Aim::find_the_best) return {needs_for_the_best, [](Belief, Belief, double need) { return need; }};
  return {needs_for_close_matches, [](Belief a, Belief b, double) { return closeness(a, b); }};
}

}  // namespace hustings::rating
