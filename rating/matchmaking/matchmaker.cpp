#include "rating/matchmaking/matchmaker.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace hustings::rating {
namespace {

const std::string everyone = "all";
constexpr double uniform_share = 0.1;  // keeps every pair possible and the comparison graph connected
constexpr int least_played = 10;

// The quality rule starves a model that is far from the rest, so one that has fallen behind is served first.
void favour_stragglers(const std::vector<Pair>& pairs, const std::vector<int>& played, std::vector<double>& weights) {
  const double mean = std::accumulate(played.begin(), played.end(), 0.0) / played.size();
  const auto behind = [&](int model) { return played[model] < std::min<double>(least_played, mean / 2); };
  const auto helps = [&](Pair pair) { return behind(pair.a) || behind(pair.b); };
  if (std::ranges::none_of(pairs, helps)) return;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (!helps(pairs[i])) weights[i] = 0;
  }
}

}  // namespace

Matchmaker::Matchmaker(int models, Aim aim) : aim_(aim), prior_(models), played_(models) {}

std::optional<Draw> Matchmaker::draw(const DrawRequest& request, std::mt19937_64& random) const {
  const std::vector<Pair> pairs = candidates(request);
  if (pairs.empty()) return std::nullopt;

  std::vector<double> chances = aim_ == Aim::uniform ? std::vector(pairs.size(), 1.0) : weights(pairs, request);
  const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
  for (double& chance : chances) chance = (1 - uniform_share) * chance / total + uniform_share / pairs.size();

  const auto chosen = std::discrete_distribution<std::size_t>(chances.begin(), chances.end())(random);
  Pair pair = pairs[chosen];
  if (std::bernoulli_distribution()(random)) std::swap(pair.a, pair.b);
  return Draw{pair, chances[chosen]};
}

void Matchmaker::record(std::span<const std::string> strata, Pair pair, Outcome outcome) {
  if (outcome == Outcome::b_wins) std::swap(pair.a, pair.b);
  const auto update = [&](const std::string& stratum) {
    auto& skills = skills_.try_emplace(stratum, prior_).first->second;
    const auto rule = outcome == Outcome::tie ? after_tie : after_win;
    std::tie(skills[pair.a], skills[pair.b]) = rule(skills[pair.a], skills[pair.b]);
  };
  update(everyone);
  std::ranges::for_each(strata, update);
  ++played_[pair.a];
  ++played_[pair.b];
}

const std::vector<Skill>& Matchmaker::skills(const std::string& stratum) const {
  const auto found = skills_.find(stratum);
  return found == skills_.end() ? prior_ : found->second;
}

std::vector<Pair> Matchmaker::candidates(const DrawRequest& request) const {
  const int models = static_cast<int>(prior_.size());
  std::vector<bool> available(models, true);
  for (const int model : request.unavailable) available[model] = false;
  std::set<std::pair<int, int>> seen;
  for (const Pair& pair : request.seen) seen.emplace(std::min(pair.a, pair.b), std::max(pair.a, pair.b));

  std::vector<Pair> fresh;
  std::vector<Pair> repeats;
  for (int a = 0; a < models; ++a) {
    for (int b = a + 1; b < models; ++b) {
      if (available[a] && available[b]) (seen.contains({a, b}) ? repeats : fresh).push_back({a, b});
    }
  }
  return fresh.empty() ? repeats : fresh;
}

// Match quality alone locks onto one pair; multiplied by the variance, it moves on once a pair is known.
std::vector<double> Matchmaker::weights(const std::vector<Pair>& pairs, const DrawRequest& request) const {
  std::vector<int> pending(prior_.size());
  for (const Pair& pair : request.in_flight) {
    ++pending[pair.a];
    ++pending[pair.b];
  }

  std::vector<double> result(pairs.size());
  for (const auto& stratum : request.strata.empty() ? std::span(&everyone, 1) : request.strata) {
    std::vector<Skill> expected = skills(stratum);
    std::ranges::transform(expected, pending, expected.begin(), anticipating);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const Skill a = expected[pairs[i].a];
      const Skill b = expected[pairs[i].b];
      result[i] += match_quality(a, b) * (a.sigma * a.sigma + b.sigma * b.sigma);
    }
  }

  std::vector<int> played = played_;
  std::ranges::transform(played, pending, played.begin(), std::plus());
  favour_stragglers(pairs, played, result);
  return result;
}

}  // namespace hustings::rating
