#pragma once

#include <span>
#include <vector>

#include "rating/numerics/workers.hpp"
#include "rating/sampler/draws.hpp"

namespace hustings::rating {

// Rank-normalised split R-hat and bulk effective sample size (Vehtari, Gelman, Simpson, Carpenter and Bürkner 2021).
struct Mixing {
  double rhat = 1;
  double ess = 0;
};

// The largest R-hat and the smallest ESS among one or more series of the same length.
Mixing worst_mixing(std::span<const Series* const> series, Workers& workers);

}  // namespace hustings::rating
