#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rating/model/tally.hpp"

namespace hustings::rating {

struct Stratum {
  std::string name;
  std::vector<int> cells;  // In the design.
  double weight = 0;       // Its share of the population.
  std::vector<Condition> conditions;
};

// Throws BadInput for an attribute that the design lacks. An unknown level matches no cell.
Stratum make_stratum(const Design& design, const std::vector<Condition>& conditions);

// "all", each factor's levels, then the extra ones; once each, and including those with no weight.
std::vector<Stratum> list_strata(const Design& design, const std::vector<std::string>& extra);

// For each cell, the positions of the strata that hold it.
std::vector<std::vector<int>> strata_of_cells(const Design& design, const std::vector<Stratum>& strata);

// For each row of parameters, the share of the stratum's population whose cells add it.
std::vector<double> row_shares(const Design& design, const Stratum& stratum);

// The votes behind one stratum.
struct Turnout {
  std::int64_t votes = 0;
  std::int64_t ties = 0;
  std::optional<std::int64_t> participants;  // Named ones; none if the votes name nobody.
  std::vector<std::int64_t> votes_of_model;
};

std::vector<Turnout> count_turnout(const Design& design, const Tally& tally, const std::vector<Stratum>& strata);

}  // namespace hustings::rating
