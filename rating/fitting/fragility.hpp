#pragma once

#include "rating/fitting/axis_fit.hpp"

namespace hustings::rating {

// Orders participants by their first-order influence on the leader's margin over its nearest rivals (Broderick,
// Giordano and Meager 2020), then looks for the shortest run of them whose removal changes first place in a full refit.
Fragility find_fragility(const AxisVotes& votes, bool controlled, const AxisFit& fitted, const FitContext& context);

}  // namespace hustings::rating
