#pragma once

#include <optional>
#include <vector>

namespace hustings::rating {

// What is known of one model's skill, as a normal distribution.
struct Belief {
  double mean = 0;
  double variance = 1;
};

// By model.
using Beliefs = std::vector<Belief>;

// A stratum's beliefs, drawn towards everyone's, whose votes include the stratum's. The thinner its data, the further
// they are drawn. Nothing if its departures could be noise, and everyone's beliefs serve as they are.
std::optional<Beliefs> pooled(const Beliefs& stratum, const Beliefs& everyone);

}  // namespace hustings::rating
