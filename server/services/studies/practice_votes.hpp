#pragma once

#include <cstdint>

#include "rating/votes.hpp"
#include "server/domain/study.hpp"

namespace hustings::services {

// Simulated votes for the demo, from people drawn from the study's population. Contestants are liked in the roster's
// order, except that the oldest group prefers the second to the first, so that the strata have something to show.
rating::VoteSet simulate_practice_votes(const Study& study, std::uint64_t seed);

}  // namespace hustings::services
