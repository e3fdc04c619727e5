#pragma once

#include "rating/model/design.hpp"

namespace hustings::rating {

// Throws BadInput unless it can be weighted to.
void check_population(const Population& population);

// Fills in the design's attributes and cell_of, and its cells with their levels and weights.
void add_cells(Design& design, const AxisVotes& votes, const std::optional<Population>& population,
               const std::vector<std::string>& attributes);

}  // namespace hustings::rating
