#include "rating/matchmaking/coverage.hpp"

#include <algorithm>
#include <numeric>

#include "rating/result.hpp"

namespace hustings::rating {
namespace {

template <class Predicate>
void favour(std::span<double> weights, Predicate is_favoured) {
  bool any = false;
  for (std::size_t model = 0; model < weights.size() && !any; ++model) any = is_favoured(model) && weights[model] > 0;
  if (!any) return;
  for (std::size_t model = 0; model < weights.size(); ++model) {
    if (!is_favoured(model)) weights[model] = 0;
  }
}

}  // namespace

Coverage::Coverage(int models) : games_(models), component_(models) {
  std::iota(component_.begin(), component_.end(), 0);
}

void Coverage::add(Pair pair) {
  ++games_[pair.a];
  ++games_[pair.b];
  const int kept = component_[pair.a];
  const int merged = component_[pair.b];
  if (kept != merged) std::ranges::replace(component_, merged, kept);
}

double Coverage::enough_games(std::span<const int> players) const {
  double total = 0;
  for (const int model : players) total += games_[model];
  return std::min<double>(provisional_votes, total / static_cast<double>(players.size()) / 2);
}

void Coverage::favour_stragglers(std::span<const int> players, std::span<double> weights) const {
  const double enough = enough_games(players);
  favour(weights, [&](std::size_t model) { return games_[model] < enough; });
}

void Coverage::favour_unlinked(int model, std::span<double> weights) const {
  favour(weights, [&](std::size_t other) { return component_[other] != component_[model]; });
}

}  // namespace hustings::rating
