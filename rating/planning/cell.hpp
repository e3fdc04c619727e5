#pragma once

#include <vector>

#include "rating/planning/metric.hpp"

namespace hustings::rating::planning {

// What an experiment of one size would show by one metric.
struct Cell {
  Metric metric = Metric::tv;
  int items = 0;
  int responses = 0;  // For each item, from each source.
  int budget = 0;     // The one whose row of the grid it is in. Rounding can leave some of it unspent.

  double p_value = 1;      // The mean p-value of such experiments.
  double p_error = 0;      // Its standard error, from the number of repeats.
  double power = 0;        // The share of them in which `compare` finds the difference.
  double ideal_power = 0;  // The same for a test that knew the null distribution, as the papers' p-value does.
  double effect = 0;       // Their mean score.
  double low = 0;          // The papers' 95% interval: the percentiles, reflected about the effect.
  double high = 0;
  double percentile_low = 0;
  double percentile_high = 0;

  bool operator==(const Cell&) const = default;
};

// Fills in every statistic but the power, from scores simulated under each hypothesis. Neither may be empty.
Cell summarise(std::vector<double> alternative, std::vector<double> null);

}  // namespace hustings::rating::planning
