// Weights give each model its own design effect, but two things are beyond them: tastes that go together across models,
// and what a shared conversation adds for every group alike. Shaby's (2014) open-faced sandwich allows for both, by
// stretching the draws of everybody's skills about their mean.
#pragma once

#include <vector>

#include "rating/model/design_effect.hpp"
#include "rating/sampler/draws.hpp"

namespace hustings::rating {

class SandwichStretch {
 public:
  // Leaves the draws as they are.
  SandwichStretch() = default;

  // `unweighted` is the part of the design effect that the tally's weights leave out, and `skill_sd` the prior's
  // spread.
  SandwichStretch(const Design& design, const Tally& tally, const PooledScores& pooled, double unweighted,
                  double skill_sd);

  // Moves theta in the draws that it has not seen. Those of the first call fix the centre.
  void apply(Draws& draws);

  // Each model's theta as it was sampled; empty if nothing was moved.
  const std::vector<Series>& sampled_theta() const { return sampled_theta_; }

 private:
  Matrix excess_;  // The stretch less the identity; empty for none.
  std::vector<double> row_shares_;
  std::vector<double> centre_;
  std::vector<Series> sampled_theta_;
};

}  // namespace hustings::rating
