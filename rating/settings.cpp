#include "rating/settings.hpp"

#include <algorithm>

#include "rating/stratum_name.hpp"

namespace hustings::rating {

std::vector<std::string> attributes_used(const FitSettings& settings) {
  std::vector<std::string> used;
  for (const auto& factor : settings.factors) {
    for (const auto& attribute : parse_factor(factor)) {
      if (std::ranges::count(used, attribute) == 0) used.push_back(attribute);
    }
  }
  return used;
}

std::optional<std::string> attribute_outside_factors(const FitSettings& settings, const std::string& stratum) {
  const auto used = attributes_used(settings);
  for (const auto& condition : parse_stratum(stratum)) {
    if (std::ranges::count(used, condition.attribute) == 0) return condition.attribute;
  }
  return std::nullopt;
}

}  // namespace hustings::rating
