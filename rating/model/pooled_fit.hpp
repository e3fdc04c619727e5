#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "rating/model/parameters.hpp"

namespace hustings::rating {

// The posterior mode of the model with no factors, side bias or controls.
struct PooledFit {
  std::vector<double> skills;
  double log_nu = 0;
};

PooledFit fit_pooled(const Design& design, const Tally& tally);

struct RepeatVoters {
  std::int64_t participants = 0;        // Named ones.
  std::optional<double> design_effect;  // None with fewer than two of them.
  std::vector<std::string> uneven;      // Models whose own design effect is several times that.
};

// The mean eigenvalue of the cluster-robust covariance of the skills over the model's own (Rao and Scott 1981).
RepeatVoters measure_repeat_voters(const Design& design, const Tally& tally, const PooledFit& pooled);

}  // namespace hustings::rating
