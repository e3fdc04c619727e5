#pragma once

namespace hustings::rating {

// Sums of multiples of 2^-30 are exact in doubles, so they do not depend on the order of their terms.
inline double on_grid(double value) {
  constexpr double rounder = 0x1.8p22;
  return value + rounder - rounder;
}

}  // namespace hustings::rating
