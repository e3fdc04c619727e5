#pragma once

namespace hustings::rating {

// Two models, by their place in the roster.
struct Pair {
  int a = 0;
  int b = 0;
};

}  // namespace hustings::rating
