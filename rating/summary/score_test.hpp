#pragma once

#include <vector>

#include "rating/result.hpp"
#include "rating/sampler/approximation.hpp"

namespace hustings::rating {

// Gives each factor its p-value of "its levels prefer the same models", and its standout, from the fit without its
// effects on skill. The other factors are as `approximation` has them, and each factor's design effect (1 or more)
// discounts the votes.
void test_factors(const Design& design, const Tally& tally, const Likelihood& likelihood,
                  const Approximation& approximation, const std::vector<double>& design_effects,
                  std::vector<FactorResult>& factors, Workers& workers);

}  // namespace hustings::rating
