#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rating/population.hpp"
#include "rating/result.hpp"
#include "rating/settings.hpp"

namespace hustings::rating {

// What a reader of these results should be told. A warning that holds for several axes is given once, naming them.
std::vector<std::string> list_warnings(const FitResult& result, const std::optional<Population>& population,
                                       const FitSettings& settings);

}  // namespace hustings::rating
