#include "rating/planning/power.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

#include "rating/numerics/distributions.hpp"
#include "rating/planning/metric.hpp"
#include "rating/planning/test_set.hpp"

namespace hustings::rating::planning {
namespace {

// What `compare` adds to the square of the score that it demands, for the biases of the raters.
class RaterAllowance {
 public:
  RaterAllowance(const std::vector<Terms>& experiments, int items, const Raters& raters)
      : degrees_(raters.count - 1),
        normal_(normal_quantile(1 - significance)),
        student_(quantile(boost::math::students_t(degrees_), 1 - significance)),
        chi_squared_(degrees_) {
    const auto count = static_cast<double>(experiments.size());
    double mean = 0;
    for (const Terms& each : experiments) mean += each.mean / count;
    for (const Terms& each : experiments) {
      whole_ += (each.mean - mean) * (each.mean - mean) / count;
      counted_ += (each.mean_square - each.mean * each.mean) / (items - 1) / count;
    }
    const double excess = (raters.noise_inflation - 1) * counted_;
    whole_ += excess;
    counted_ += excess;
  }

  // Each experiment has its own estimate of the raters' spread.
  double next() {
    const double estimate = whole_ * chi_squared_(dice_) / degrees_;
    // `compare` lets the estimate vary and cuts the difference at zero, which adds to it even where it is zero.
    const double sd = estimate * std::sqrt(2 / degrees_);
    const double gap = (estimate * student_ * student_ / (normal_ * normal_) - counted_) / sd;
    if (!std::isfinite(gap)) return 0;
    return normal_ * normal_ * sd * (gap * cdf(boost::math::normal(), gap) + pdf(boost::math::normal(), gap));
  }

 private:
  double degrees_;
  double normal_;
  double student_;
  // The variance of the score, and the part that the items show. `compare` leaves what the labels do not cause out of
  // both, and so demands somewhat less than this does.
  double whole_ = 0;
  double counted_ = 0;
  std::chi_squared_distribution<double> chi_squared_;
  Dice dice_{0};
};

}  // namespace

double power_of_comparison(const std::vector<Terms>& experiments, std::vector<double> null, int items,
                           const std::optional<Raters>& raters) {
  // All signs agree by chance once in 2^items, and one rater shows nothing about other people.
  if (std::pow(0.5, items) > significance || (raters && raters->count == 1)) return 0;
  const auto beaten = null.end() - 1 - static_cast<std::ptrdiff_t>(significance * static_cast<double>(null.size()));
  std::ranges::nth_element(null, beaten);
  std::optional<RaterAllowance> allowance;
  if (raters) allowance.emplace(experiments, items, *raters);
  const double z = normal_quantile(1 - significance);
  double significant = 0;
  for (const Terms& each : experiments) {
    // Random signs give a score that is close to normal. The smallest term is the correction for continuity.
    const double demanded = std::sqrt(z * z * each.mean_square / items + (allowance ? allowance->next() : 0));
    significant += each.mean - each.least / items >= demanded && each.mean > *beaten + tie_tolerance ? 1 : 0;
  }
  return significant / static_cast<double>(experiments.size());
}

}  // namespace hustings::rating::planning
