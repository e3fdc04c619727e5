#include "rating/matchmaking/standings.hpp"

#include <algorithm>
#include <cmath>

namespace hustings::rating {
namespace {

constexpr Belief prior{.mean = 0, .variance = 1};
constexpr std::uint32_t refit_divisor = 16;  // a model is refitted whenever its games have grown by a sixteenth

double win_chance(Belief own, Belief other) { return 1 / (1 + std::exp(other.mean - own.mean)); }

}  // namespace

Standings::Standings(int models)
    : beliefs_(models, prior), tallies_(models, {.games_against = std::vector<std::uint32_t>(models)}) {}

void Standings::record(Pair pair, double score) {
  const double expected = win_chance(beliefs_[pair.a], beliefs_[pair.b]);
  add(pair.a, pair.b, score, expected);
  add(pair.b, pair.a, 1 - score, 1 - expected);
  for (const int model : {pair.a, pair.b}) {
    if (tallies_[model].games >= tallies_[model].refit_at) refit(model);
  }
}

// One Newton step on this game alone, as in Glicko (Glickman 1999).
void Standings::add(int model, int opponent, double score, double expected) {
  Tally& tally = tallies_[model];
  tally.score += score;
  ++tally.games;
  ++tally.games_against[opponent];
  Belief& belief = beliefs_[model];
  belief.variance /= 1 + belief.variance * expected * (1 - expected);
  belief.mean += belief.variance * (score - expected);
}

// One Newton step on all the model's games, which undoes what earlier steps got wrong about its opponents.
void Standings::refit(int model) {
  Tally& tally = tallies_[model];
  Belief& belief = beliefs_[model];
  double slope = tally.score - (belief.mean - prior.mean) / prior.variance;
  double precision = 1 / prior.variance;
  for (std::size_t opponent = 0; opponent < beliefs_.size(); ++opponent) {
    const double games = tally.games_against[opponent];
    if (games == 0) continue;
    const double expected = win_chance(belief, beliefs_[opponent]);
    slope -= games * expected;
    precision += games * expected * (1 - expected);
  }
  // A full step can overshoot on a lopsided record.
  belief = {belief.mean + std::clamp(slope / precision, -1.0, 1.0), 1 / precision};
  tally.refit_at = tally.games + 1 + tally.games / refit_divisor;
}

}  // namespace hustings::rating
