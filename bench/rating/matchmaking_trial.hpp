#pragma once

#include <vector>

#include "rating/matchmaking/aim.hpp"

namespace hustings::bench {

// A simulated study of 28 models, in which equals tie one time in ten and each person judges five pairs. A person is
// in seven strata. Only the three age groups may differ in taste.
struct Setting {
  double skill_sd = 0.8;
  double tau = 0;  // the sd of an age group's departure from each model's skill
  bool tells_strata = false;
  int delay = 0;  // how many further pairs are drawn before a result arrives
  bool tells_in_flight = true;
  int newcomer_at = 0;     // one model is unavailable for this many draws
  std::vector<int> looks;  // the votes after which the board is judged
};

struct Loss {
  double misordered = 0;  // the share of pairs of models that are in the wrong order
  double skill_lost = 0;  // by picking the apparent best
};

struct Look {
  Loss overall;
  Loss in_groups;  // the mean over the age groups' own boards
  double newcomer_misordered = 0;
  double newcomer_votes = 0;
};

// One for each of the setting's looks.
using Trial = std::vector<Look>;

// The seed alone fixes the true skills and the people, so every aim meets the same ones.
Trial run_trial(const Setting& setting, rating::Aim aim, int seed);

}  // namespace hustings::bench
