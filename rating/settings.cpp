#include "rating/settings.hpp"

#include <algorithm>

#include "rating/stratum_name.hpp"

namespace hustings::rating {

std::vector<std::string> attributes_used(const FitSettings& settings) {
  std::vector<std::string> used;
  const auto use = [&](const std::string& attribute) {
    if (std::ranges::find(used, attribute) == used.end()) used.push_back(attribute);
  };
  for (const auto& factor : settings.factors) {
    for (const auto& attribute : parse_factor(factor)) use(attribute);
  }
  for (const auto& stratum : settings.strata) {
    for (const auto& condition : parse_stratum(stratum)) use(condition.attribute);
  }
  return used;
}

}  // namespace hustings::rating
