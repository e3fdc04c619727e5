#pragma once

#include <span>
#include <utility>
#include <vector>

#include "rating/matchmaking/pair.hpp"

namespace hustings::rating {

// The pairs that one person may be given: two available models that they have not yet seen together, or any two once
// they have seen them all. The pairs are never listed, since a thousand models make half a million.
class AllowedPairs {
 public:
  AllowedPairs(int models, std::span<const int> unavailable, std::span<const Pair> seen);

  // The available models.
  const std::vector<int>& players() const { return players_; }
  double count() const { return count_; }

  // For each model, how many allowed pairs it is in.
  const std::vector<double>& degrees() const { return degrees_; }

  // For each model, 1 if it may meet this available one, and otherwise 0.
  std::vector<double> opponents(int model) const;

 private:
  std::vector<int> players_;
  std::vector<std::pair<int, int>> barred_;  // in both orders
  std::vector<double> degrees_;
  double count_ = 0;
};

}  // namespace hustings::rating
