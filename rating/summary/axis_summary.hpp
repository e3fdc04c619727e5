#pragma once

#include "rating/summary/board.hpp"

namespace hustings::rating {

// All of an axis's result that follows from its draws alone. The first stratum must be "all".
AxisResult summarise_axis(const Posterior& posterior, const std::vector<Stratum>& strata,
                          const std::vector<Prediction>& predictions, Workers& workers);

DrawTable make_draw_table(const Posterior& posterior, const std::vector<Stratum>& strata,
                          const std::vector<Prediction>& predictions);

}  // namespace hustings::rating
