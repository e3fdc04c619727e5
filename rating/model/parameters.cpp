#include "rating/model/parameters.hpp"

#include <algorithm>

namespace hustings::rating {

std::vector<Chances> chances_at(const Parameters& parameters, const Design& design, const Tally& tally) {
  constexpr double largest_exponent = 300;
  std::vector<Chances> chances;
  chances.reserve(tally.entries.size());
  double latest_log_nu = 0;
  double nu = 1;
  for_each_predictor(parameters, design, tally, [&](std::size_t, double difference, double log_nu) {
    if (log_nu != latest_log_nu) nu = std::exp(std::min(log_nu, largest_exponent));
    latest_log_nu = log_nu;
    chances.emplace_back(std::min(difference, largest_exponent), nu);
  });
  return chances;
}

}  // namespace hustings::rating
