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

double elo_points(double skill);

// One model's skill in each draw, as a mean over the cells that `shares` describes (see row_shares), plus its
// shift if there are any.
Series skill_draws(const Draws& draws, const std::vector<double>& shares, int model,
                   const std::vector<Series>& shifts = {});

StratumResult make_board(const Design& design, const Draws& draws, const Stratum& stratum, const Prediction& prediction,
                         const Turnout& turnout);

}  // namespace hustings::rating
