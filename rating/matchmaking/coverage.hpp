#pragma once

#include <span>
#include <vector>

#include "rating/matchmaking/pair.hpp"

namespace hustings::rating {

// How often each model has played, and which models are linked by a chain of games. Whatever the aim, a board needs
// every model played and linked.
class Coverage {
 public:
  explicit Coverage(int models);

  void add(Pair pair);
  int games(int model) const { return games_[model]; }

  // Whether it is still provisional, with under half the players' average number of games.
  bool is_straggler(int model, std::span<const int> players) const { return games_[model] < enough_games(players); }

  // Each of these zeroes the weights, by model, of all but those that it favours. If none of those has any weight, it
  // changes nothing.
  void favour_stragglers(std::span<const int> players, std::span<double> weights) const;
  void favour_unlinked(int model, std::span<double> weights) const;

 private:
  double enough_games(std::span<const int> players) const;

  std::vector<int> games_;
  std::vector<int> component_;
};

}  // namespace hustings::rating
