#pragma once

#include <cstdint>

namespace hustings::bench {

// One study of five models, in which a provider swaps the worst for the best halfway, under the same id. The other
// providers only change hosts and spellings.
struct SwapTrial {
  bool right_rows = false;      // The swapped model has two, and each of the others one.
  bool first_and_last = false;  // Its versions take those places.
  double covered = 0;           // The share of the rows whose interval holds their true skill.
};

SwapTrial swap_a_model(std::uint64_t seed);

}  // namespace hustings::bench
