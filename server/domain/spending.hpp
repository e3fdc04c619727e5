// A call's worst case is charged before it starts and corrected when it ends, so no cap is passed, even by a crash.
#pragma once

#include <cstddef>
#include <optional>
#include <variant>

#include "server/domain/participant.hpp"

namespace hustings {

// No tokeniser makes more tokens than there are bytes; the rest is room for the chat template.
std::int64_t most_input_tokens(std::size_t bytes, std::size_t messages);

Money cost_of(const Prices& prices, std::int64_t input_tokens, std::int64_t output_tokens);

struct CallNeeds {
  std::int64_t input_tokens = 0;
  Money model_spent = 0;
  std::optional<Money> funds;  // What the payer has left; none if there is no limit.
  int replies_to_fund = 1;     // This one and those that the payer still needs in order to finish.
};

struct Hold {
  Money amount = 0;
  std::optional<int> max_tokens;
};

enum class Shortfall { reply, payer, model };

// Reply and participant caps shorten the reply. A model's own cap never does, since that would handicap it.
std::variant<Hold, Shortfall> plan_hold(const Study& study, const Model& model, const CallNeeds& needs);

// Further optional turns would eat into what their remaining conversations need.
bool has_spent_share(const Study& study, const Participant& participant);

// `counted_turns` includes the turn being answered.
int replies_to_finish(const Study& study, const Participant& participant, int counted_turns);

}  // namespace hustings
