#pragma once

#include "rating/result.hpp"
#include "rating/sampler/draws.hpp"

namespace hustings::rating {

// Quantiles interpolate between neighbouring draws, as R's and NumPy's do by default.
Estimate estimate(const Series& series);

}  // namespace hustings::rating
