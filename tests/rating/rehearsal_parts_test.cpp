#include <array>
#include <cmath>

#include <doctest/doctest.h>

#include "rating/numerics/random.hpp"
#include "rating/rehearsal/findings.hpp"
#include "rating/rehearsal/sizing.hpp"

namespace hustings::rating {
namespace {

using doctest::Approx;

TEST_CASE("planted skills give the lead, spread and difference asked for, among votes that are not ties") {
  for (const int models : {3, 6, 28}) {
    const Truth truth = plant(models, {.spread = 6, .lead = 4, .tie_rate = 0.3, .taste = 0.4, .difference = 12}, 0.25);
    const double mean = (50.0 * models - truth.win_rate(0, 0.25)) / (models - 1);
    double squares = 0;
    for (int m = 1; m < models; ++m) squares += std::pow(truth.win_rate(m, 0.25) - mean, 2);
    const int middling = (models + 1) / 2;
    CHECK(std::sqrt(squares / (models - 1)) == Approx(0.7 * 6).epsilon(0.01));
    CHECK(truth.win_rate(0, 0.25) - truth.win_rate(1, 0.25) == Approx(0.7 * 4).epsilon(0.01));
    CHECK(truth.win_rate(middling, 1) - truth.win_rate(middling, 0) == Approx(0.7 * 12).epsilon(0.01));
  }
}

TEST_CASE("votes with people's own tastes average to the planted win rate and tie rate") {
  constexpr int votes = 200'000;
  const Truth truth = plant(2, {.lead = 30, .tie_rate = 0.25, .taste = 0.6}, 0);
  Random random(1, "votes", 0);
  std::array<double, 3> shares{};
  for (int i = 0; i < votes; ++i) {
    std::array<double, 2> tastes{};
    random.fill_normal(tastes);
    const double d = truth.outside.skills[0] - truth.outside.skills[1] + truth.taste_sd * (tastes[0] - tastes[1]);
    shares.at(static_cast<std::size_t>(truth.vote(d, random.uniform()))) += 100.0 / votes;
  }
  CHECK(shares[0] + shares[1] / 2 == Approx(50 + 0.75 * 15).epsilon(0.005));
  CHECK(shares[1] == Approx(25).epsilon(0.015));
}

TEST_CASE("win rates that no votes could give are refused") {
  CHECK_THROWS_AS(plant(10, {.spread = 25, .lead = 40}, 0), BadInput);
}

TEST_CASE("a chance has Wilson's interval") {
  CHECK(wilson(0.8, 40).low == Approx(0.6524).epsilon(1e-4));
  CHECK(wilson(0.8, 40).high == Approx(0.8950).epsilon(1e-4));
  CHECK(wilson(0, 10).low == 0);
  CHECK(wilson(0, 10).high == Approx(0.2775).epsilon(1e-4));
}

TEST_CASE("a margin follows the square-root law until two sizes say otherwise") {
  CHECK(size_for_margin({{1000, 6}}, 3).people == Approx(4000));
  CHECK(size_for_margin({{1000, 6}, {8000, 3}, {10, 50}}, 1.5).people == Approx(64'000));
}

TEST_CASE("the size for a chance is found between the sizes seen, and more repeats narrow it") {
  // The normal quantiles of these chances are 0.5 and 2: a hundredth of the root of the size.
  const auto with = [](int repeats) {
    return size_for_chance({{2500, 0.6915, repeats}, {40'000, 0.9772, repeats}}, 0.8413, {0.5, 0.3, 0.7});
  };
  CHECK(with(5000).people == Approx(10'000).epsilon(0.02));
  CHECK(with(5000).low > 9000);
  CHECK(with(20).low < 6000);
  CHECK(with(20).high > 17'000);
}

}  // namespace
}  // namespace hustings::rating
