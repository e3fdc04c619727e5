#include <cmath>

#include <doctest/doctest.h>

#include "rating/bad_input.hpp"
#include "rating/fitting/fit.hpp"
#include "rating/planning/item_score.hpp"
#include "rating/stopped.hpp"
#include "tests/rating/planning/test_sets.hpp"

namespace hustings::rating::planning::testing {
namespace {

using Counts = std::vector<int>;

ItemScore score(Metric metric, const Counts& humans, const Counts& a, const Counts& b,
                const std::vector<double>& values = {}) {
  return score_item({{humans, a, b}, values}, {metric, humans.size()});
}

TEST_CASE("comparing: scores of unequal numbers of responses, and of numbers") {
  CHECK(score(Metric::wins, {1, 2}, {2, 1}, {0, 7}).lead == 0);
  CHECK(score(Metric::tv, {1, 1}, {3, 1}, {1, 0}).lead == 0.25);
  CHECK(score(Metric::kl, {1, 1}, {1, 3}, {5, 5}).a == doctest::Approx(std::log(4.0 / 3) / 2));
  CHECK(score(Metric::accuracy, {1, 1}, {1, 0}, {0, 1}).lead == 1);
  CHECK(score(Metric::memd, {4, 0}, {4, 0}, {0, 4}, {0, 0.8}).lead == doctest::Approx(0.8));
  const std::vector tenths{0.1, 0.2, 0.3};
  CHECK(score(Metric::wins, {0, 1, 0}, {1, 0, 0}, {0, 0, 1}, tenths).lead == 0);
  CHECK(score(Metric::mae, {0, 1, 0}, {0, 3, 0}, {1, 0, 1}, tenths).lead == 0);
  CHECK(score(Metric::memd, {0, 1, 0}, {0, 3, 0}, {1, 0, 1}, tenths).lead == doctest::Approx(0.1));
}

// The pooled bootstrap alone fails each of these, which is why the calibrated test also flips signs.
TEST_CASE("comparing: equally good systems are not told apart") {
  struct Case {
    World world;
    Metric metric;
  };
  for (const Case& each : std::vector<Case>{
           {{.items = 150, .responses = {3, 1, 1}}, Metric::accuracy},
           {{.systems = Systems::different, .items = 30, .responses = {20, 20, 20}, .epsilon = 0.8}, Metric::tv},
       }) {
    const auto results =
        compare_many(each.world, {.metric = each.metric, .resample_raters = false, .resamples = 99}, 600);
    CAPTURE(each.world.items);
    CHECK(share_significant(results) <= 0.07);
    CHECK(share_of(results, [](const Comparison& one) { return one.p_pooled.value() <= 0.05; }) > 0.07);
  }
}

TEST_CASE("comparing: a few biased raters do not make one of two equally good systems the better") {
  struct Case {
    int items;
    int raters_for_each;
    int panel_items;
    Metric metric;
  };
  for (const Case& each : {Case{60, 8, 0, Metric::tv},
                           {150, 3, 0, Metric::accuracy},
                           {200, 1, 40, Metric::tv},
                           {300, 3, 75, Metric::tv}}) {
    const World world{Systems::opposite, each.items, {each.raters_for_each, 4, 4}, 0.3, 1, each.panel_items};
    CAPTURE(each.items);
    CHECK(share_significant(compare_many(world, {.metric = each.metric, .resamples = 99}, 600)) <= 0.07);
    const ComparisonSettings these_raters{.metric = each.metric, .resample_raters = false, .resamples = 99};
    CHECK(share_significant(compare_many(world, these_raters, 200)) > 0.12);
  }
}

TEST_CASE("comparing: allowing for raters costs almost no power when each labels one item") {
  const World world{
      .systems = Systems::a_better, .items = 300, .responses = {1, 3, 3}, .epsilon = 0.4, .panel_items = 1};
  const double without = share_significant(compare_many(world, {.resample_raters = false, .resamples = 199}, 200));
  CHECK(std::abs(without - 0.6) < 0.3);
  CHECK(share_significant(compare_many(world, {.resamples = 199}, 200)) > without - 0.05);
}

TEST_CASE("comparing: more responses from one of two like systems are no proof that it is better") {
  for (const Test test : {Test::calibrated, Test::sign_flip}) {
    const auto results = compare_many({.items = 60, .responses = {5, 5, 1}}, {.test = test, .resamples = 99}, 300);
    CHECK(share_of(results, [](const Comparison& one) { return one.effect > 0 && one.uneven_effect > 0; }) == 1);
    CHECK(share_significant(results) <= 0.08);
  }
}

TEST_CASE("comparing: the interval covers the true effect, and the stated power is about the true one") {
  const auto results = compare_many({.systems = Systems::a_better, .items = 60}, {.resamples = 199}, 400);
  double effect = 0;
  std::vector<double> powers;
  for (const Comparison& each : results) {
    effect += each.effect / 400;
    powers.push_back(each.spread.value().power);
  }
  const double coverage =
      share_of(results, [&](const Comparison& one) { return one.spread->low <= effect && effect <= one.spread->high; });
  CHECK(std::abs(coverage - 0.95) < 0.035);
  std::ranges::sort(powers);
  CHECK(std::abs(powers[200] - share_significant(results)) < 0.08);
}

TEST_CASE("comparing: sides, and the number of threads") {
  Engine engine(1);
  const auto sets = categorical_sets(engine, {.systems = Systems::a_better, .responses = {10, 10, 9}, .epsilon = 0.6});
  for (const Test test : {Test::calibrated, Test::published, Test::sign_flip}) {
    for (const bool raters : {false, true}) {
      ComparisonSettings settings{.test = test, .resample_raters = raters, .resamples = 499};
      const Comparison result = compare(sets[0], sets[1], sets[2], settings, {.threads = 1});
      CHECK(result == compare(sets[0], sets[1], sets[2], settings, {.threads = 4}));
      CHECK(result.p_value >= 1.0 / 500);
      CHECK(result.p_value < 0.01);
      CHECK(compare(sets[0], sets[2], sets[1], settings).p_value > 0.99);
      settings.two_sided = true;
      CHECK(compare(sets[0], sets[1], sets[2], settings).p_value == 2 * result.p_value);
      const Comparison swapped = compare(sets[0], sets[2], sets[1], settings);
      CHECK(swapped.effect == doctest::Approx(-result.effect));
      CHECK(swapped.p_value < 0.02);
      CHECK_FALSE(swapped.favours_a);
    }
  }
}

TEST_CASE("comparing: identical systems have no interval or power, and say why") {
  const LabelSet system = label_set({{0}, {1}, {1}, {}}, 2);
  const Comparison result = compare(label_set({{0, 1}, {1, 1}, {0, 0}, {1}}, 2), system, system, {.resamples = 99});
  CHECK(result.items == 3);
  CHECK(result.missing == Sources<std::size_t>{0, 1, 1});
  CHECK(result.p_value == 1);
  CHECK_FALSE(result.spread);
  CHECK(result.why_no_spread.starts_with("every item has the same score"));
}

TEST_CASE("comparing: refusals, and a stop") {
  const LabelSet two = label_set({{0}, {1}}, 2);
  CHECK_THROWS_AS(compare(two, two, label_set({{0}, {}}, 2), {}), BadInput);
  CHECK_THROWS_AS(compare(two, two, label_set({{0}, {1}}, 3), {}), BadInput);
  CHECK_THROWS_AS(compare(two, two, two, {.metric = Metric::mae}), BadInput);
  CHECK_THROWS_AS(compare(two, two, two, {.resamples = 10}), BadInput);
  std::stop_source stop;
  const Hooks hooks{.progress = [&](double, int) { stop.request_stop(); }, .stop = stop.get_token()};
  CHECK_THROWS_AS(compare(two, two, two, {}, hooks), Stopped);
}

}  // namespace
}  // namespace hustings::rating::planning::testing
