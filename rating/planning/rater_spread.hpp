// How far a comparison's score would move with other raters, by replacing each in turn (a jackknife). Resampling them
// would understate it where few label each item, since a rater drawn twice is not like a new one.
#pragma once

#include "rating/numerics/workers.hpp"
#include "rating/planning/test_set.hpp"

namespace hustings::rating::planning {

// Variances of the score. Raters move it by their biases, which carry across items, and by the noise of single labels.
// The items' leads already hold the second, so only the difference is new (Cameron, Gelbach and Miller 2011).
struct RaterSpread {
  double whole = 0;
  double within_items = 0;
};

// `leads` has each item's observed lead.
RaterSpread jackknife_raters(const TestSet& set, const std::vector<double>& leads, const Workers& workers);

}  // namespace hustings::rating::planning
