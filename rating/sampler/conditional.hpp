#pragma once

#include <memory>
#include <span>
#include <vector>

#include "rating/sampler/outliers.hpp"

namespace hustings::rating {

// The stand-in's posterior of the coefficients at one value of tau. With S their prior scales, and for each mode A its
// block and h its slopes: C C' = I + S A S, y = inverse(C) S h, and coefficients = S z with z = inverse(C') (y + w),
// where w is standard normal. As the votes thin out this becomes the non-centred form, and as they grow the centred.
// The outliers are held still too, and their shift is added to the coefficients.
class Conditional {
 public:
  Conditional(const StandIn& stand_in, std::span<const double> tau, Matrix outliers = {});

  // A tau of zero takes that factor's effects on skill out of the model.
  void set_tau(std::span<const double> tau) { set(tau, outliers_); }
  void set_outliers(std::shared_ptr<const Outliers> outliers);
  void set(std::span<const double> tau, std::shared_ptr<const Outliers> outliers);

  const StandIn& stand_in() const { return *stand_in_; }
  const std::shared_ptr<const Outliers>& outliers() const { return outliers_; }
  const std::vector<double>& tau() const { return tau_; }
  const std::vector<double>& scales() const { return scales_; }  // Of each term.
  const std::vector<double>& centre() const { return centre_; }  // y
  double log_determinant() const { return log_determinant_; }    // Of C.

  // The stand-in's log-likelihood of tau and the outliers with everything else integrated out, up to a constant.
  double log_evidence() const { return log_evidence_; }

  // Multiply terms x width numbers in place by the inverse of C, and of C'.
  void solve(double* values) const;
  void solve_transposed(double* values) const;

 private:
  const StandIn* stand_in_;
  std::vector<double> tau_;
  std::shared_ptr<const Outliers> outliers_;
  std::vector<double> scales_;
  std::vector<simd::Aligned<double>> factors_;  // Laid out as the blocks are, with reciprocals on the diagonal.
  std::vector<double> centre_;
  double log_determinant_ = 0;
  double log_evidence_ = 0;
};

}  // namespace hustings::rating
