#pragma once

#include <string>
#include <vector>

namespace hustings::rating {

struct PopulationCell {
  std::vector<std::string> levels;  // One for each attribute, in order; "" is missing.
  double weight = 0;                // Zero or more, on any scale.
};

// The people whom a board should speak for. Cells may repeat, and attributes that a fit does not use are summed out.
// Over an attribute that a fit uses and the population lacks, the votes' own mix stands in, with a warning.
struct Population {
  std::vector<std::string> attributes;
  std::vector<PopulationCell> cells;
};

}  // namespace hustings::rating
