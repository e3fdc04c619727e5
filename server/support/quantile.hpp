#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace hustings {

// Between two values, their mean. Nothing if there are none.
template <class Number>
std::optional<Number> quantile(std::vector<Number> values, double share) {
  if (values.empty()) return std::nullopt;
  std::ranges::sort(values);
  const double place = share * static_cast<double>(values.size() - 1);
  return (values[static_cast<std::size_t>(place)] + values[static_cast<std::size_t>(std::ceil(place))]) / 2;
}

template <class Number>
std::optional<Number> median(std::vector<Number> values) {
  return quantile(std::move(values), 0.5);
}

}  // namespace hustings
