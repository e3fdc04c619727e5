#pragma once

#include "rating/exploring/kept_draws.hpp"
#include "rating/sampler/draws.hpp"
#include "rating/summary/strata.hpp"

namespace hustings::rating {

// See KeptDraws::pair_intervals. `shifts` are as in a Prediction.
std::vector<Share> find_pair_intervals(const Design& design, const Draws& draws, const Stratum& stratum,
                                       const std::vector<Series>& shifts, const StratumResult& board);

}  // namespace hustings::rating
