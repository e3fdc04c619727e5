#include "server/domain/spending.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

namespace hustings {

TEST_CASE("a planned turn can be held on both sides, at one limit, within every cap") {
  CHECK(rc::check([] {
    const auto amount = [] { return *rc::gen::resize(100, rc::gen::inRange<Money>(1, 200'000)); };
    const auto model = [&] {
      return Model{.prices = Prices{*rc::gen::inRange(0, 300) / 100.0, *rc::gen::inRange(0, 9000) / 100.0},
                   .spend_cap = 3 * amount()};
    };
    const Study study{.min_turns = 3, .spending = {.reply = amount()}};
    const std::array models{model(), model()};
    const std::array<CallNeeds, 2> calls{
        {{&models[0], amount() / 20, {amount() / 4}}, {&models[1], amount() / 20, {amount() / 4}}}};
    Money funds = amount();
    const TurnPlan plan = plan_turn(study, calls, Allowance{funds, *rc::gen::inRange(0, 3), *rc::gen::inRange(0, 5)});
    RC_PRE(plan.affordable);
    for (const CallNeeds& call : calls) {
      const Hold hold = std::get<Hold>(plan_hold(study, call, plan.max_tokens, funds));
      RC_ASSERT(hold.max_tokens == plan.max_tokens.value_or(4096));
      RC_ASSERT(*hold.max_tokens >= 16);
      RC_ASSERT(hold.amount == cost_of(*call.model->prices, call.input_tokens, *hold.max_tokens));
      RC_ASSERT(hold.amount <=
                std::min({*study.spending.reply, funds, *call.model->spend_cap - call.spending.settled}));
      funds -= hold.amount;
    }
  }));
}

TEST_CASE("the dearer model sets the limit, even for a free one") {
  const Model dear{.prices = Prices{1, 20}};
  const Model free;
  const Study study{.spending = {.reply = 10'000}};
  const TurnPlan plan = plan_turn(study, {{{&dear, 200}, {&free}}}, {});
  CHECK(plan.max_tokens == 490);
  CHECK(std::get<Hold>(plan_hold(study, {&free}, plan.max_tokens, {})).max_tokens == 490);
}

TEST_CASE("with no cap, a priced model's reply is not shortened") {
  const Model model{.prices = Prices{1, 2}};
  CHECK_FALSE(plan_turn({}, {{{&model, 100}, {&model, 100}}}, {}).max_tokens);
  CHECK_FALSE(std::get<Hold>(plan_hold({}, {&model, 100}, {}, {})).max_tokens);
  CHECK(cost_of({0.1, 0.15}, 30, 1) == 4);
}

}  // namespace hustings
