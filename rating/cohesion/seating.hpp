#pragma once

#include "rating/cohesion/permutation.hpp"

namespace hustings::rating::cohesion {

// Whether some attribute decided who was given which item. Shuffling raters is then no fair test of any group, since
// another attribute may go with that one. Throws Stopped.
bool is_seated_by_group(const LabelSet& set, const Table& table, const Run& run);

}  // namespace hustings::rating::cohesion
