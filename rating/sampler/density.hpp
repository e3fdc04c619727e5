#pragma once

#include <span>
#include <vector>

#include "rating/model/likelihood.hpp"
#include "rating/sampler/conditional.hpp"

namespace hustings::rating {

// A position in whitened coordinates (the coefficients' w, then the extras'), and what was found there.
struct Point {
  Point(const Design& design, const StandIn& stand_in)
      : position(stand_in.dimension()), gradient(stand_in.dimension()), parameters(design) {}

  std::vector<double> position;
  std::vector<double> gradient;
  Parameters parameters;
  double log_density = 0;  // Without the priors of tau and the outliers, or the Jacobian, which are fixed.
};

// The true posterior at a given tau, in the coordinates that make the stand-in's a standard normal.
// It holds working space: give each thread its own copy.
class Density {
 public:
  Density(const Design& design, const StandIn& stand_in, const Likelihood& likelihood);

  const Design& design() const { return design_; }
  const StandIn& stand_in() const { return stand_in_; }
  Point make_point() const { return {design_, stand_in_}; }

  // Fills in the point from its position. Returns false where the density is zero.
  bool evaluate(const Conditional& conditional, Point& point, Wanted wanted);

  // The stand-in's posterior covariance at this tau, applied to a gradient in the parameters.
  Parameters covariance_times(const Conditional& conditional, const Parameters& gradient);

 private:
  // From z, a shift of the coefficients, and the whitened extras.
  void find_parameters(const Conditional& conditional, const Matrix& shift, std::span<const double> whitened_extras,
                       Parameters& parameters);

  // Takes a gradient in the parameters to one in the position, adding the priors' at the latest z and extras.
  void pull_back(const Conditional& conditional, const Parameters& gradient, std::span<double> result);

  const Design& design_;
  const StandIn& stand_in_;
  Likelihood likelihood_;
  Parameters slopes_;
  std::vector<double> z_;
  std::vector<double> extras_;
  std::vector<double> extra_spare_;
  std::vector<double> extra_input_;
  Matrix coefficients_;
  Matrix by_term_;
};

}  // namespace hustings::rating
