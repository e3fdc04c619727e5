#pragma once

#include "rating/matchmaking/aim.hpp"

namespace hustings::bench {

// Processor time.
struct Speed {
  double replay_seconds = 0;  // for a million judgments
  double draw_microseconds = 0;
};

// The costly case: a person is in 8 of 32 strata, every stratum differs, and 500 pairs are in flight.
Speed measure_speed(int models, rating::Aim aim);

}  // namespace hustings::bench
