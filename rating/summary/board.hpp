#pragma once

#include "rating/result.hpp"
#include "rating/summary/predictions.hpp"

namespace hustings::rating {

// The draws of one axis, with all that is needed to summarise them for any stratum.
struct Posterior {
  Design design;
  Tally tally;
  Draws draws;
};

StratumResult make_board(const Posterior& posterior, const Stratum& stratum, const Prediction& prediction,
                         const Turnout& turnout);

}  // namespace hustings::rating
