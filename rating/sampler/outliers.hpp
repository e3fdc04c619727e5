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

// A few large effects may come from a large tau, or from a small one and outliers, and no single step leads from one to
// the other. So a move of tau may clear the factor's outliers and draw them again, one at a time. The weights that this
// returns, times the density of the cleared state, go into the Metropolis-Hastings ratio (Dahl's sequential
// allocation).
class OutlierRedraw {
 public:
  OutlierRedraw(const Conditional& from, const Factor& factor, Random& random);

  const std::shared_ptr<const Outliers>& cleared() const { return cleared_; }

  // Each takes a conditional that has cleared(): at the old tau, and at the new.
  double log_weight_before(const Conditional& cleared) const;
  double draw(Conditional& cleared, Random& random) const;

 private:
  std::shared_ptr<const Outliers> before_;
  std::shared_ptr<const Outliers> cleared_;
  std::vector<int> rows_;  // In the order in which they are drawn.
  bool backwards_;
};

// A sweep in which each outlier takes its mean if it is more likely than not, and otherwise zero.
std::shared_ptr<const Outliers> likeliest_outliers(const Conditional& conditional);

}  // namespace hustings::rating
