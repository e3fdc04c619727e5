#pragma once

#include <optional>

#include "rating/numerics/random.hpp"
#include "rating/summary/board.hpp"

namespace hustings::rating {

struct Reweighted {
  Draws draws;
  double efficiency = 0;  // The share of the effective sample size that remains.
};

// Turns an earlier posterior's draws into draws given some further votes, by importance resampling.
// None unless the parameters are the same, votes were only added, and at least `least_efficiency` remains.
std::optional<Reweighted> reweight(const Posterior& earlier, double earlier_power, const Design& design,
                                   const Tally& tally, double power, double least_efficiency, Random& random);

}  // namespace hustings::rating
