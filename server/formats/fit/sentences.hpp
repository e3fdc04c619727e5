// What the explorer and the report say of a fit, in the same words.
#pragma once

#include <string>

namespace hustings::formats {

// A stratum whose headcount is under this is marked as thin.
inline constexpr int thin_group = 30;

// The P(best) from which a model is called first. web/results/words.ts has the same.
inline constexpr double sure_enough = 0.95;

enum class Evidence { clear, weak, none };

// A study tests each factor on each axis, so one p-value in twenty is under 0.05 by chance.
Evidence evidence_of(double p_value);

// "p < 0.001" or "p = 0.04".
std::string p_value_text(double p_value);

// Whether the factor's levels differ by more than noise. `levels_heard` is how many of them have votes.
std::string factor_sentence(const std::string& factor, double p_value, double rank_shift, int levels_heard);

}  // namespace hustings::formats
