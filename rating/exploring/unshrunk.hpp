// Boards draw groups towards each other, which is right on average and wrong for the one model on which two groups
// really differ. An interval for a difference must hold for that model too, so it rests on the groups' own votes.
#pragma once

#include <array>
#include <vector>

#include "rating/summary/own_votes.hpp"

namespace hustings::rating {

// For each of two strata: what to add to each model's skill in each draw, so that it varies about the stratum's own
// votes as they do about the truth. The fit still does the weighting. Votes that are in both move both alike.
std::array<std::vector<Series>, 2> unshrinking_shifts(const Design& design, const std::vector<FittedEntry>& entries,
                                                      const Draws& draws, const std::array<Stratum, 2>& strata);

}  // namespace hustings::rating
