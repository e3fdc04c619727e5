// How many votes are worth one independent vote, when a person's votes are alike and so are a conversation's.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "rating/model/pooled_fit.hpp"
#include "rating/result.hpp"

namespace hustings::rating {

struct DesignEffect {
  std::optional<double> value;  // None with fewer than two named participants and no shared conversation.
  std::optional<SharedConversations> shared;
  std::vector<double> of_factors;  // For differences between each factor's levels; 1 or more.

  double overall() const { return std::max(1.0, value.value_or(1)); }
  double by_people() const { return shared ? std::max(1.0, shared->by_people) : overall(); }
};

// The mean eigenvalue of the cluster-robust covariance of the skills over the model's own (Rao and Scott 1981).
// Clusters are people, and also conversations where any is shared (Cameron, Gelbach and Miller 2011).
DesignEffect measure_design_effect(const Design& design, const Tally& tally, const PooledScores& scores);

}  // namespace hustings::rating
