#include "rating/matchmaking/skill.hpp"

#include <cmath>

#include <doctest/doctest.h>

using namespace hustings::rating;

namespace {

void check_skill(Skill skill, double mu, double sigma) {
  CHECK(std::abs(skill.mu - mu) < 1e-4);
  CHECK(std::abs(skill.sigma - sigma) < 1e-4);
}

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
