#pragma once

#include <span>
#include <vector>

#include "rating/matchmaking/aim.hpp"
#include "rating/matchmaking/belief.hpp"

namespace hustings::rating {

// How one aim values games, given one stratum's beliefs: TrueSkill-style skills for close_matches, and Standings for
// the others. Only the players, of whom there are at least two, count as anyone's rivals.
struct Rule {
  // By model, what another game of its own is worth. One stratum's needs can be added to another's.
  std::vector<double> (*needs)(const Beliefs& beliefs, std::span<const int> players);

  // How well an opponent with this need suits a model, on any scale.
  double (*suitability)(Belief model, Belief opponent, double opponent_need);
};

// For any aim but uniform, which values every game alike.
Rule rule_for(Aim aim);

}  // namespace hustings::rating
