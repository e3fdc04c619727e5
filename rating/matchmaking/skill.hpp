#pragma once

#include <utility>

// TrueSkill-style online skills (Herbrich, Minka and Graepel 2006). They only choose pairs:
// published ratings come from the fit.
namespace hustings::rating {

struct Skill {
  double mu = 25;
  double sigma = 25.0 / 3;

  bool operator==(const Skill&) const = default;
};

// How likely a tie is, relative to two models known to be equal: from 0 to 1.
double match_quality(Skill first, Skill second);

std::pair<Skill, Skill> after_win(Skill winner, Skill loser);
std::pair<Skill, Skill> after_tie(Skill first, Skill second);

// About how much one more result, against an equal, adds to 1 / sigma^2.
double precision_from_a_game(Skill skill);

}  // namespace hustings::rating
