// A model that divides people needs more of them than one on which they agree, so each has its own design effect.
#pragma once

#include "rating/model/design_effect.hpp"

namespace hustings::rating {

// Weights that divide the information about each model by its own design effect. `typical` is that of a model whose
// votes are as alike as the others'. In the plain model every vote has the same weight.
VoteWeights weigh_votes(const Design& design, const Tally& tally, const PooledScores& pooled,
                        const DesignEffect& effect, double typical);

}  // namespace hustings::rating
