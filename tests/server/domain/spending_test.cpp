#include "server/domain/spending.hpp"

#include <doctest/doctest.h>
#include <rapidcheck.h>

namespace hustings {

TEST_CASE("a hold covers its call's worst case and passes no cap") {
  CHECK(rc::check([] {
    const auto amount = [] { return *rc::gen::resize(100, rc::gen::inRange<Money>(1, 200'000)); };
    const Study study{.spending = {.reply = amount()}};
    const Model model{.prices = Prices{*rc::gen::inRange(0, 300) / 100.0, *rc::gen::inRange(0, 9000) / 100.0},
                      .spend_cap = amount()};
    const CallNeeds needs{amount() / 20, amount() / 4, amount(), *rc::gen::inRange(1, 30)};
    const auto planned = plan_hold(study, model, needs);
    RC_PRE(std::holds_alternative<Hold>(planned));
    const Hold hold = std::get<Hold>(planned);
    RC_ASSERT(hold.amount == cost_of(*model.prices, needs.input_tokens, hold.max_tokens.value()));
    RC_ASSERT(hold.amount <= std::min({*study.spending.reply, *needs.funds, *model.spend_cap - needs.model_spent}));
    RC_ASSERT(*hold.max_tokens >= 16);
  }));
}

TEST_CASE("with no cap, a priced model's reply is not shortened") {
  CHECK_FALSE(std::get<Hold>(plan_hold({}, {.prices = Prices{1, 2}}, {100})).max_tokens);
  CHECK(cost_of({0.1, 0.15}, 30, 1) == 4);
}

}  // namespace hustings
