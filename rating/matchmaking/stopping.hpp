#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hustings::rating {

struct StratumResult;

// When to stop admitting people, fixed before the study opens. Any one of the three targets is enough.
struct StoppingRule {
  std::optional<int> judgments;
  std::optional<double> p_best;  // The leader's.
  std::optional<double> margin;  // Half the widest model's interval, in points of win rate.
  // The board is looked at only this often, since every look is another chance to stop on luck.
  int first_look = 0;
  int look_every = 1;

  bool operator==(const StoppingRule&) const = default;

  bool needs_board() const { return p_best || margin; }

  // How many looks fall at or before this many judgments.
  std::int64_t looks_by(std::int64_t counted) const;

  // For the main axis and the stratum that the study aims at. A board whose models are not all linked by votes meets no
  // target.
  // A retired model's margin does not count, since no more votes will narrow it.
  bool is_met_by(const StratumResult& board, const std::vector<std::string>& retired = {}) const;
};

}  // namespace hustings::rating
