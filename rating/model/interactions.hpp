// Where two attributes interact, a sum of their effects is wrong for each combination, and so for every board that
// weights the combinations otherwise than the votes do. Crossing every pair would make each fit many times slower, so
// the votes are screened for the pairs that need it. A false alarm costs time, since the cross is then shrunk away.
#pragma once

#include "rating/model/pooled_fit.hpp"

namespace hustings::rating {

// Adds a cross for each pair of attributes whose effects clearly do not add up, by the tally's weighted votes.
void add_needed_crosses(Design& design, const Tally& tally, const PooledScores& pooled);

}  // namespace hustings::rating
