#include "rating/cohesion/significance.hpp"

#include <bit>

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "rating/cohesion/divides.hpp"
#include "rating/fitting/fit.hpp"
#include "tests/rating/cohesion/grids.hpp"
#include "tests/rating/cohesion/simulated_labels.hpp"

namespace hustings::rating::cohesion {
namespace {

using doctest::Approx;
using namespace testing;

Test test_of(const Statistic& statistic) {
  REQUIRE(statistic.test);
  return statistic.test.value_or(Test());
}

TEST_CASE("a p-value counts ties and the observed value, and drops undefined shuffles") {
  const std::vector<double> draws{1, 2, 3, 4, 5, 6, 7, 8, 9, std::nan("")};
  const Test high = test_against(8, draws).value_or(Test());
  CHECK(high.p_value == Approx(2 * 3 / 10.0));
  CHECK(high.p_published == Approx(1 / 9.0));
  CHECK(high.up);
  CHECK(high.dropped == 1);
  const Test low = test_against(0, draws).value_or(Test());
  CHECK(low.p_value == Approx(2 / 10.0));
  CHECK(low.p_published == 0);
  CHECK(!low.up);
  CHECK(test_against(0.1 + 0.2, std::vector(99, 0.3)).value_or(high).p_value == 1);
  CHECK(!test_against(1, std::vector{std::nan("")}));
}

TEST_CASE("adjusted p-values are Benjamini and Hochberg's") {
  const auto values = adjusted(std::vector{0.04, 0.005, 0.9, 0.03});
  const std::vector expected{0.04 * 4 / 3, 0.02, 0.9, 0.04 * 4 / 3};
  for (std::size_t i = 0; i < expected.size(); ++i) CHECK(values.at(i) == Approx(expected[i]));
}

TEST_CASE("shuffling approaches the p-value that every way of forming the group gives") {
  const std::string words = "00001011 11110100 00101112 22212001 00001201";
  const auto irr_of = [&](const std::string& sides) {
    return by_side(from_grid(words, sides)).groups[0].metrics[irr].value;
  };
  std::string sides = "aaaabbbb";
  const double observed = irr_of(sides).value_or(0);
  double as_high = 0;
  for (int way = 0; way < 70; ++way, std::ranges::next_permutation(sides))
    as_high += irr_of(sides) >= observed - 1e-9 ? 1 : 0;
  const Test test = test_of(by_side(from_grid(words, "aaaabbbb"), 20'000).groups[0].metrics[irr]);
  CHECK(std::abs(test.p_value - 2 * as_high / 70) < 0.008);
}

TEST_CASE("where raters fall into blocks, shuffling approaches every way of swapping them within blocks") {
  const std::string words =
      "0011............ 1102............ 0010............ ....0011........ ....2211........ ....1000........ "
      "........0122.... ........1100.... ........0001.... ............0012 ............1101 ............2200";
  const auto xrr_of = [&](const std::string& sides, int shuffles) {
    return by_side(from_grid(words, sides), shuffles).groups[0].metrics[xrr];
  };
  const Statistic observed = xrr_of("aabbaabbaabbaabb", 20'000);
  const std::array ways{"aabb", "abab", "abba", "baab", "baba", "bbaa"};
  double as_low = 0;
  for (int way = 0; way < 6 * 6 * 6 * 6; ++way) {
    std::string sides;
    for (int block = 0, rest = way; block < 4; ++block, rest /= 6) sides += ways.at(rest % 6);
    as_low += xrr_of(sides, min_shuffles).value <= observed.value.value_or(0) + 1e-9 ? 1 : 0;
  }
  CHECK(std::abs(test_of(observed).p_value - 2 * as_low / 1296) < 0.005);
}

TEST_CASE("a planted difference is found, and none where there is none") {
  const LabelSet set = simulate_labels({.items = 300, .raters = 400, .difference = 1.5}, 1);
  const Result result = measure(set, {.factors = {"side", "coin"}, .intersections = false});
  REQUIRE(result.groups.size() == 4);
  for (const Comparison& group : result.groups) {
    CHECK(group.differs == (group.factor == "side"));
    if (group.differs) CHECK(!test_of(group.metrics[xrr]).up);
  }
  CHECK(test_of(result.factors[0].dsi).significant());
  CHECK(!test_of(result.factors[1].dsi).significant());
}

TEST_CASE("a panel that is filled evenly by group does not make the groups seem to differ") {
  int published = 0;
  int rejected = 0;
  for (int seed = 0; seed < 20; ++seed) {
    const Crowd panel{.assignment = Assignment::balanced, .items = 200, .raters = 200, .per_item = 4};
    const Comparison group = by_side(simulate_labels(panel, seed), 199).groups[0];
    CHECK(group.within_items);
    published += test_of(group.metrics[plurality]).p_published <= 0.025 ? 1 : 0;
    rejected += test_of(group.metrics[plurality]).p_value <= 0.05 ? 1 : 0;
  }
  CHECK(published >= 15);
  CHECK(rejected <= 3);
  CHECK(!by_side(simulate_labels({.assignment = Assignment::everyone}, 1)).groups[0].within_items);
}

TEST_CASE("seating by one attribute is allowed for in every group, even with few blocks") {
  const LabelSet set = simulate_labels({.assignment = Assignment::seated, .items = 30}, 1);
  const Result result = measure(set, {.factors = {"coin", "side:coin"}, .shuffles = 100});
  CHECK(std::ranges::count(result.groups, true, &Comparison::within_items) == 6);
  CHECK(!by_side(simulate_labels({}, 1)).groups[0].within_items);
}

TEST_CASE("people who predict their own choice predict as well as chance, unless the groups differ") {
  const auto found = [](double difference, double projection, bool up) {
    int count = 0;
    for (int seed = 0; seed < 10; ++seed) {
      const Crowd panel{
          .assignment = Assignment::seated, .difference = difference, .predictions = true, .projection = projection};
      const Test test = test_of(by_side(simulate_labels(panel, seed), 199).vicarious.at(0).metrics[xrr]);
      count += test.p_value <= 0.05 && test.up == up ? 1 : 0;
    }
    return count;
  };
  CHECK(found(0, 1, false) <= 1);
  CHECK(found(2, 1, false) >= 9);
  CHECK(found(2, 0, true) >= 9);
}

TEST_CASE("the number of threads changes nothing, and the seed changes only the tests") {
  const LabelSet set = simulate_labels({.assignment = Assignment::balanced, .sides = 3, .predictions = true}, 2);
  Settings settings{.factors = {"side", "coin"}, .shuffles = 110, .threads = 1, .filter = 0.2};
  const Result alone = measure(set, settings);
  REQUIRE(!alone.filtering.value_or(Filtering()).removed.empty());
  settings.threads = 5;
  CHECK(measure(set, settings) == alone);
  settings.seed = 2;
  const Statistic other = measure(set, settings).groups[0].metrics[irr];
  CHECK(other.value == alone.groups[0].metrics[irr].value);
  CHECK(other.test != alone.groups[0].metrics[irr].test);
}

TEST_CASE("a run reports its progress, and stops when asked") {
  std::stop_source source;
  int last = 0;
  const auto stop_at_30 = [&](const Progress& progress) {
    last = progress.done;
    if (last == 30) source.request_stop();
  };
  CHECK_THROWS_AS(
      measure(simulate_labels({}, 1), {.factors = {"side"}, .threads = 1}, {stop_at_30, source.get_token()}), Stopped);
  CHECK(last == 30);
}

TEST_CASE("an item's p-value is the share of all deals that are as far apart") {
  CHECK(rc::check([] {
    const auto labels =
        *rc::gen::container<std::vector<int>>(*rc::gen::inRange(2, 11), rc::gen::resize(100, rc::gen::inRange(0, 4)));
    const int ours = *rc::gen::inRange<int>(1, static_cast<int>(labels.size()));
    std::array<std::vector<std::uint32_t>, 2> counts;
    const auto distance = [&](unsigned held) {
      counts.fill(std::vector<std::uint32_t>(4));
      for (std::size_t i = 0; i < labels.size(); ++i) ++counts[held >> i & 1][labels[i]];
      double sum = 0;
      for (int m = 0; m < 4; ++m)
        sum += std::abs(1.0 * counts[1][m] / ours - counts[0][m] / (1.0 * static_cast<int>(labels.size()) - ours));
      return sum;
    };
    const double observed = distance((1U << ours) - 1);
    const double chance = chance_of_gap(counts[1], counts[0], 100, 1);
    double deals = 0;
    double as_far = 0;
    for (unsigned held = 0; held < 1U << labels.size(); ++held) {
      if (std::popcount(held) != ours) continue;
      ++deals;
      as_far += distance(held) >= observed - 1e-9 ? 1 : 0;
    }
    RC_ASSERT(std::abs(chance - as_far / deals) < 1e-9);
  }));
}

TEST_CASE("with too many deals to list, an item's p-value is estimated") {
  CHECK(chance_of_gap({50, 50, 50, 50}, {50, 50, 50, 50}, 999, 1) == 1);
  CHECK(chance_of_gap({90, 90, 10, 10}, {10, 10, 90, 90}, 999, 1) == Approx(0.001));
}

TEST_CASE("divided items come by strength of evidence, not by distance alone") {
  const Divide divide =
      by_side(from_grid("0....1.... 0000111111 0000011111 0000000000 00........", "aaaaabbbbb")).divides.at(0);
  CHECK(divide.shared_items == 4);
  CHECK(divide.significant_items == 1);
  REQUIRE(divide.items.size() == 3);
  CHECK(divide.items[0].item == "2");
  CHECK(divide.items[0].p_adjusted == Approx(4 * 2 / 252.0));
  CHECK(divide.items[1].distance == Approx(0.8));
  CHECK(divide.items[2].p_value == Approx(1));
}

}  // namespace
}  // namespace hustings::rating::cohesion
