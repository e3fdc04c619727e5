#include "rating/matchmaking/allowed_pairs.hpp"

#include <algorithm>

namespace hustings::rating {

AllowedPairs::AllowedPairs(int models, std::span<const int> unavailable, std::span<const Pair> seen)
    : degrees_(models) {
  std::vector<char> available(models, 1);
  for (const int model : unavailable) available[model] = 0;
  players_.reserve(models);
  for (int model = 0; model < models; ++model) {
    if (available[model]) players_.push_back(model);
  }

  barred_.reserve(2 * seen.size());
  for (const auto [a, b] : seen) {
    if (!available[a] || !available[b]) continue;
    barred_.emplace_back(a, b);
    barred_.emplace_back(b, a);
  }
  std::ranges::sort(barred_);
  barred_.erase(std::unique(barred_.begin(), barred_.end()), barred_.end());

  const auto others = std::ssize(players_) - 1;
  const auto ordered_pairs = std::ssize(players_) * others;
  if (std::ssize(barred_) == ordered_pairs) barred_.clear();
  count_ = static_cast<double>(ordered_pairs - std::ssize(barred_)) / 2;
  for (const int model : players_) degrees_[model] = static_cast<double>(others);
  for (const auto& pair : barred_) --degrees_[pair.first];
}

std::vector<double> AllowedPairs::opponents(int model) const {
  std::vector<double> allowed(degrees_.size());
  for (const int other : players_) allowed[other] = 1;
  allowed[model] = 0;
  for (const auto& [a, b] : barred_) {
    if (a == model) allowed[b] = 0;
  }
  return allowed;
}

}  // namespace hustings::rating
