#pragma once

#include <vector>

#include "rating/numerics/workers.hpp"
#include "rating/sampler/draws.hpp"
#include "rating/summary/strata.hpp"

namespace hustings::rating {

// What the draws say that a stratum's people would choose.
struct Prediction {
  std::vector<Series> winshares;  // For each model.

  // Sums over the draws. Pairs are those within a component, by a and then b > a.
  std::vector<float> leads;  // P(a) - P(b)
  std::vector<float> ties;
  double nu = 0;

  std::vector<Series> shifts;  // Added to each model's skill in all of the stratum's cells; empty for none.
};

// Brings each stratum's prediction up to date with the draws that it has not seen. Every stratum must have weight.
void predict(const Design& design, const std::vector<Stratum>& strata, const Draws& draws,
             std::vector<Prediction>& predictions, Workers& workers);

Prediction predict_shifted(const Design& design, const Stratum& stratum, const Draws& draws, std::vector<Series> shifts,
                           Workers& workers);

}  // namespace hustings::rating
