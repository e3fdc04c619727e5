#include "rating/matchmaking/standings.hpp"

#include <array>
#include <cmath>

#include <doctest/doctest.h>

using namespace hustings::rating;

TEST_CASE("standings reach the true log-odds along a chain of neighbours, with ties as half wins") {
  // Three points in four are odds of 3 to 1.
  constexpr std::array scores{1.0, 0.5, 1.0, 0.5};
  Standings standings(4);
  for (int game = 0; game < 2000; ++game) {
    for (int a = 0; a < 3; ++a) standings.record({a, a + 1}, scores[game % 4]);
  }
  const Beliefs& beliefs = standings.beliefs();
  for (int a = 0; a < 3; ++a) CHECK(std::abs(beliefs[a].mean - beliefs[a + 1].mean - std::log(3)) < 0.02);
  CHECK(1 / beliefs[0].variance == doctest::Approx(2000 * 0.75 * 0.25).epsilon(0.02));
}

TEST_CASE("a model that never loses keeps a finite skill") {
  Standings standings(2);
  for (int game = 0; game < 10000; ++game) standings.record({0, 1}, 1);
  CHECK(standings.beliefs()[0].mean > 2);
  CHECK(standings.beliefs()[0].mean < 6);
}
