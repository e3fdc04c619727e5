#pragma once

#include <optional>

#include "rating/fitting/axis_fit.hpp"
#include "rating/numerics/random.hpp"

namespace hustings::rating {

struct Reweighted {
  Draws draws;
  double efficiency = 0;  // The share of the effective sample size that remains.
};

// Turns an earlier fit's draws into draws given some further votes, by importance resampling. The votes keep the
// earlier fit's weights. None unless the parameters are the same, the tally's own weights are much the same, votes were
// only added, and at least `least_efficiency` remains.
std::optional<Reweighted> reweight(const Sampled& earlier, const Design& design, const Tally& tally,
                                   double least_efficiency, Random& random);

}  // namespace hustings::rating
