#include "rating/matchmaking/stopping.hpp"

#include <doctest/doctest.h>

#include "rating/result.hpp"

using namespace hustings::rating;

namespace {

// The widest interval is half a win over two opponents: 12.5 points of win rate each way.
StratumResult board() {
  return {.models = {{.winshare_low = 1.5, .winshare_high = 1.75, .p_best = 0.9},
                     {.winshare_low = 0.75, .winshare_high = 1.25, .p_best = 0.1},
                     {.winshare_low = 0.25, .winshare_high = 0.5}}};
}

}  // namespace

TEST_CASE("the board is looked at only on the fixed schedule") {
  const StoppingRule rule{.first_look = 500, .look_every = 250};
  CHECK(rule.looks_by(499) == 0);
  CHECK(rule.looks_by(500) == 1);
  CHECK(rule.looks_by(749) == 1);
  CHECK(rule.looks_by(750) == 2);
}

TEST_CASE("either of the board's targets is enough to stop") {
  CHECK(StoppingRule{.p_best = 0.9}.is_met_by(board()));
  CHECK_FALSE(StoppingRule{.p_best = 0.95}.is_met_by(board()));
  CHECK(StoppingRule{.margin = 12.5}.is_met_by(board()));
  CHECK_FALSE(StoppingRule{.margin = 12}.is_met_by(board()));
  StratumResult with_retired = board();
  with_retired.models.back() = {.model = "old", .winshare_low = 0, .winshare_high = 2};
  CHECK_FALSE(StoppingRule{.margin = 12.5}.is_met_by(with_retired));
  CHECK(StoppingRule{.margin = 12.5}.is_met_by(with_retired, {"old"}));
  CHECK(StoppingRule{.p_best = 0.95, .margin = 13}.is_met_by(board()));
}

TEST_CASE("a number of judgments needs no board, and no board meets it") {
  CHECK_FALSE(StoppingRule{.judgments = 1}.needs_board());
  CHECK_FALSE(StoppingRule{.judgments = 1}.is_met_by(board()));
  CHECK(StoppingRule{.p_best = 0.9}.needs_board());
  CHECK(StoppingRule{.margin = 5}.needs_board());
}

TEST_CASE("a board that is in two parts, or has no pair of models, meets no target") {
  const StoppingRule rule{.p_best = 0.5, .margin = 50};
  StratumResult parted = board();
  parted.models.back().component = 1;
  CHECK_FALSE(rule.is_met_by(parted));
  CHECK_FALSE(rule.is_met_by({.models = {{.p_best = 1}}}));
  CHECK_FALSE(rule.is_met_by({}));
}
