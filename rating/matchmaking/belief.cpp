#include "rating/matchmaking/belief.hpp"

#include <algorithm>
#include <cmath>

namespace hustings::rating {
namespace {

// In standard deviations of Q under no difference. A person is in several strata, and one would often differ by luck.
constexpr double least_evidence = 3;

// The variance of a part's estimate about the whole's. The floor is for a stratum that has cast nearly all the votes.
double noise(Belief part, Belief whole) { return std::max(part.variance - whole.variance, part.variance / 4); }

}  // namespace

// A random-effects model of the stratum's departures, one for each model. Their true variance is estimated by moments,
// from Cochran's Q (DerSimonian and Laird 1986).
std::optional<Beliefs> pooled(const Beliefs& stratum, const Beliefs& everyone) {
  double weights = 0;
  double squared_weights = 0;
  double sum = 0;
  double squares = 0;
  for (std::size_t model = 0; model < stratum.size(); ++model) {
    const double weight = 1 / noise(stratum[model], everyone[model]);
    const double departure = stratum[model].mean - everyone[model].mean;
    weights += weight;
    squared_weights += weight * weight;
    sum += weight * departure;
    squares += weight * departure * departure;
  }
  const double offset = sum / weights;  // two sets of skills need not share a zero
  const auto degrees = static_cast<double>(stratum.size() - 1);
  const double excess = squares - offset * sum - degrees;
  if (excess <= least_evidence * std::sqrt(2 * degrees)) return std::nullopt;

  const double between = excess / (weights - squared_weights / weights);
  Beliefs result = everyone;
  for (std::size_t model = 0; model < stratum.size(); ++model) {
    const double within = noise(stratum[model], everyone[model]);
    const double trust = between / (between + within);
    result[model].mean += trust * (stratum[model].mean - everyone[model].mean - offset);
    result[model].variance += trust * within;
  }
  return result;
}

}  // namespace hustings::rating
