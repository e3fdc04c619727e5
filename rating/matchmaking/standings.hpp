#pragma once

#include <cstdint>
#include <vector>

#include "rating/matchmaking/belief.hpp"
#include "rating/matchmaking/pair.hpp"

namespace hustings::rating {

// A running Bradley-Terry fit, in log-odds, with a tie as half a win. Unlike a TrueSkill-style skill it forgets
// nothing, so it can still tell two close models apart after thousands of votes.
class Standings {
 public:
  explicit Standings(int models);

  // The score is side a's: 1, 0.5 or 0.
  void record(Pair pair, double score);

  const Beliefs& beliefs() const { return beliefs_; }

 private:
  struct Tally {
    double score = 0;
    std::uint32_t games = 0;
    std::uint32_t refit_at = 0;
    std::vector<std::uint32_t> games_against;
  };

  void add(int model, int opponent, double score, double expected);
  void refit(int model);

  Beliefs beliefs_;
  std::vector<Tally> tallies_;
};

// The precision that one game between equals adds to each of their skills.
inline constexpr double even_game_precision = 0.25;

}  // namespace hustings::rating
