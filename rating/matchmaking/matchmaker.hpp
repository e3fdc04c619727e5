#pragma once

#include <map>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "rating/matchmaking/aim.hpp"
#include "rating/matchmaking/skill.hpp"
#include "rating/votes.hpp"

namespace hustings::rating {

// Two models, by their place in the roster.
struct Pair {
  int a = 0;
  int b = 0;
};

struct Draw {
  Pair pair;               // sides already drawn at random
  double probability = 0;  // of these two models, on either side
};

// What limits one draw. The spans are borrowed for the call.
struct DrawRequest {
  std::span<const std::string> strata;  // the person's strata other than `all`
  std::span<const int> unavailable;     // models that cannot play now
  std::span<const Pair> seen;           // this person's earlier pairs, avoided while others remain
  std::span<const Pair> in_flight;      // pairs being played, whose results are not in yet
};

// Chooses the pairs whose result is least certain, from skills kept per stratum. Recording the same results in the
// same order rebuilds the same skills. Not thread-safe.
class Matchmaker {
 public:
  explicit Matchmaker(int models, Aim aim = Aim::close_matches);

  // Nothing when fewer than two models are available.
  std::optional<Draw> draw(const DrawRequest& request, std::mt19937_64& random) const;

  // Updates `all` and each of the person's strata.
  void record(std::span<const std::string> strata, Pair pair, Outcome outcome);

  const std::vector<Skill>& skills(const std::string& stratum) const;

 private:
  std::vector<Pair> candidates(const DrawRequest& request) const;
  std::vector<double> weights(const std::vector<Pair>& pairs, const DrawRequest& request) const;

  Aim aim_;
  std::vector<Skill> prior_;
  std::map<std::string, std::vector<Skill>> skills_;
  std::vector<int> played_;
};

}  // namespace hustings::rating
