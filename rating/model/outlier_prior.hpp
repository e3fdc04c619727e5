// Most of a group's effects are small and alike in size, but now and then it has a strong view of one model. Such an
// outlier is a second normal effect, which is exactly zero unless the votes call for it.
#pragma once

#include <algorithm>

namespace hustings::rating {

inline constexpr double outlier_sd = 1;

// The prior chance of each of several effects. About one is expected among many, so that looking at more models or
// levels does not find more by luck.
inline double outlier_chance(int effects) { return std::min(0.03, 1.0 / effects); }

}  // namespace hustings::rating
