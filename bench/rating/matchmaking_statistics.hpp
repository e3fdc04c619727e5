#pragma once

#include <span>
#include <vector>

namespace hustings::bench {

// One measure: a row for each seed, and in it a value for each look.
using Samples = std::vector<std::vector<double>>;

// With its 95% Monte Carlo interval.
struct Figure {
  double value = 0;
  double low = 0;
  double high = 0;
};

Figure mean_at(const Samples& samples, int look);

// Seed by seed.
Samples difference(Samples from, const Samples& taken);

// The share of uniform pairing's votes at this look with which a rule has the same mean loss. The rule's mean losses
// are joined by straight lines on log-log axes, the first and last extended, and the last crossing counts.
// The interval is a percentile bootstrap over seeds, which keeps each seed's two trials together.
Figure share_of_votes(const Samples& rule, const Samples& uniform, std::span<const int> votes, int look);

}  // namespace hustings::bench
