#include "rating/matchmaking/matchmaker.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <doctest/doctest.h>

using namespace hustings::rating;

namespace {

void check_skill(Skill skill, double mu, double sigma) {
  CHECK(std::abs(skill.mu - mu) < 1e-4);
  CHECK(std::abs(skill.sigma - sigma) < 1e-4);
}

std::pair<int, int> unordered(Pair pair) { return std::minmax(pair.a, pair.b); }

}  // namespace

TEST_CASE("skill updates match the reference values") {
  const Skill fresh;
  const Skill strong{30, 4};
  const Skill weak{22, 6};
  CHECK(match_quality(fresh, fresh) == doctest::Approx(0.447214));
  CHECK(match_quality(strong, weak) == doctest::Approx(0.437508));

  check_skill(after_win(fresh, fresh).first, 29.3958, 7.1715);
  check_skill(after_win(fresh, fresh).second, 20.6042, 7.1715);
  check_skill(after_tie(fresh, fresh).first, 25, 6.4575);
  check_skill(after_win(strong, weak).first, 30.6470, 3.8369);
  check_skill(after_win(strong, weak).second, 20.5447, 5.4317);
  check_skill(after_win(weak, strong).first, 27.7069, 4.9138);
  check_skill(after_win(weak, strong).second, 27.4630, 3.6963);
  check_skill(after_tie(strong, weak).first, 28.5267, 3.6137);
  check_skill(after_tie(weak, strong).first, 25.3141, 4.5925);
}

TEST_CASE("after 500 judgments each of 28 models has played ten times, even when the better one always wins") {
  const std::vector<std::string> strata{"age=55+", "country=UK"};
  for (int seed = 0; seed < 10; ++seed) {
    std::mt19937_64 random(seed);
    Matchmaker matchmaker(28);
    std::vector<int> played(28);
    int first_on_a = 0;
    for (int i = 0; i < 500; ++i) {
      const Pair pair = matchmaker.draw({.strata = strata}, random)->pair;
      REQUIRE(pair.a != pair.b);
      matchmaker.record(strata, pair, pair.a < pair.b ? Outcome::a_wins : Outcome::b_wins);
      ++played[pair.a];
      ++played[pair.b];
      first_on_a += pair.a < pair.b ? 1 : 0;
    }
    CHECK(std::ranges::min(played) >= 10);
    CHECK(std::abs(first_on_a - 250) < 45);
  }
}

TEST_CASE("a draw's recorded probability is how often that pair comes up") {
  Matchmaker matchmaker(4);
  for (int i = 0; i < 12; ++i) matchmaker.record({}, {i % 3, 3}, Outcome::a_wins);
  std::mt19937_64 random(1);
  std::map<std::pair<int, int>, std::pair<int, double>> counts;
  for (int i = 0; i < 20000; ++i) {
    const Draw draw = *matchmaker.draw({}, random);
    ++counts[unordered(draw.pair)].first;
    counts[unordered(draw.pair)].second = draw.probability;
  }
  REQUIRE(counts.size() == 6);
  for (const auto& entry : counts) CHECK(std::abs(entry.second.first / 20000.0 - entry.second.second) < 0.01);
  CHECK(counts[{0, 1}].second > 2 * counts[{0, 3}].second);
}

TEST_CASE("skills are kept apart by stratum") {
  Matchmaker matchmaker(2);
  const std::vector<std::string> old{"age=55+"};
  matchmaker.record(old, {0, 1}, Outcome::b_wins);
  CHECK(matchmaker.skills("age=55+")[1].mu > 29);
  CHECK(matchmaker.skills("all")[1].mu > 29);
  CHECK(matchmaker.skills("age=18-34")[1] == Skill{});
}

TEST_CASE("a pair in flight is less likely to be drawn again") {
  const Matchmaker matchmaker(4);
  const std::vector<Pair> in_flight{{0, 1}};
  std::mt19937_64 random(1);
  Draw draw;
  while (unordered(draw.pair) != std::pair(0, 1)) draw = *matchmaker.draw({.in_flight = in_flight}, random);
  CHECK(draw.probability < 0.1);
}

TEST_CASE("a person meets every pair before any twice, and no unavailable model") {
  const Matchmaker matchmaker(5);
  const std::vector<int> unavailable{2};
  std::mt19937_64 random(1);
  std::vector<Pair> seen;
  std::set<std::pair<int, int>> distinct;
  for (std::size_t i = 1; i <= 8; ++i) {
    seen.push_back(matchmaker.draw({.unavailable = unavailable, .seen = seen}, random)->pair);
    distinct.insert(unordered(seen.back()));
    CHECK(distinct.size() == std::min<std::size_t>(i, 6));
    CHECK((seen.back().a != 2 && seen.back().b != 2));
  }
  const std::vector<int> all_but_one{0, 1, 2, 3};
  CHECK_FALSE(matchmaker.draw({.unavailable = all_but_one}, random));
}
