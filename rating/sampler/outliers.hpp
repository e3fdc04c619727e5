// The outliers of model/outlier_prior.hpp, as the stand-in sees them.
#pragma once

#include <memory>

#include "rating/numerics/random.hpp"
#include "rating/sampler/stand_in.hpp"

namespace hustings::rating {

class Conditional;

// One value of all the outliers. They shift the coefficients, which leaves the rest Gaussian with other slopes.
struct Outliers {
  // `values` is rows x models, or empty for none.
  Outliers(const StandIn& stand_in, Matrix values);

  Matrix sizes;
  Matrix shift;               // terms x width
  Matrix slopes;              // The stand-in's, at that shift.
  double log_likelihood = 0;  // The same.
};

// A Gibbs sweep under the stand-in, with the normal effects integrated out. It visits each row with the chance `share`,
// forwards or backwards as a coin falls, which makes it reversible. Null if nothing changed.
std::shared_ptr<const Outliers> draw_outliers(const Conditional& conditional, double share, Random& random);

// The same sweep, but each outlier takes its mean if it is more likely than not, and otherwise zero.
std::shared_ptr<const Outliers> likeliest_outliers(const Conditional& conditional);

}  // namespace hustings::rating
