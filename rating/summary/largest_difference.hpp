#pragma once

#include <vector>

#include "rating/summary/level_scores.hpp"

namespace hustings::rating {

// The one model and level whose votes depart furthest from what all the levels share.
struct LargestDifference {
  int level = 0;
  int model = 0;
  bool higher = false;
  double p_value = 1;  // That any would depart so far by chance.
};

// `shared_covariance` is the inverse of the levels' summed information. Each departure's variance is the larger of the
// model's times the design effect, and that `among_people`.
LargestDifference find_largest_difference(const LevelScores& levels, const Matrix& shared_covariance,
                                          const std::vector<Matrix>& among_people, double design_effect);

}  // namespace hustings::rating
