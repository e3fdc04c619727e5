#include "server/domain/spending.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace hustings {
namespace {

constexpr int usual_max_tokens = 4096;  // A worst case needs some bound.
constexpr int shortest_useful_reply = 16;

// The most output that `money` buys on top of the input; negative if not even the input.
std::int64_t tokens_for(Money money, const Prices& prices, std::int64_t input_tokens) {
  const Money left = money - cost_of(prices, input_tokens, 0);
  if (left < 0) return -1;
  const double most = std::numeric_limits<int>::max();
  return static_cast<std::int64_t>(prices.output > 0 ? std::min(most, static_cast<double>(left) / prices.output)
                                                     : most);
}

}  // namespace

std::int64_t most_input_tokens(std::size_t bytes, std::size_t messages) {
  return static_cast<std::int64_t>(bytes + 8 * messages + 64);
}

Money cost_of(const Prices& prices, std::int64_t input_tokens, std::int64_t output_tokens) {
  // The small allowance keeps 3 x 0.1 x 10 from rounding up to 4.
  const auto part = [](double price, std::int64_t tokens) {
    return static_cast<Money>(std::ceil(price * static_cast<double>(tokens) - 1e-6));
  };
  return part(prices.input, input_tokens) + part(prices.output, output_tokens);
}

std::variant<Hold, Shortfall> plan_hold(const Study& study, const Model& model, const CallNeeds& needs) {
  if (!model.prices) return Hold();
  const Prices& prices = *model.prices;
  std::int64_t tokens = model.settings.max_tokens.value_or(usual_max_tokens);
  const std::int64_t least = std::min<std::int64_t>(tokens, shortest_useful_reply);
  if (study.spending.reply) {
    tokens = std::min(tokens, tokens_for(*study.spending.reply, prices, needs.input_tokens));
    if (tokens < least) return Shortfall::reply;
  }
  if (needs.funds) {
    if (tokens_for(*needs.funds, prices, needs.input_tokens) < least) return Shortfall::payer;
    // The even share is spent on output alone: the input's bound is several times what it will really cost.
    const std::int64_t share = tokens_for(*needs.funds / needs.replies_to_fund, prices, 0);
    tokens = std::min({tokens, std::max(share, least), tokens_for(*needs.funds, prices, needs.input_tokens)});
  }
  const Money amount = cost_of(prices, needs.input_tokens, tokens);
  if (model.spend_cap && needs.model_spent + amount > *model.spend_cap) return Shortfall::model;
  const bool capped = study.spending.reply || needs.funds || model.spend_cap;
  return Hold{amount, capped ? std::optional(static_cast<int>(tokens)) : std::nullopt};
}

bool has_spent_share(const Study& study, const Participant& participant) {
  // One further turn's worth is kept back, so that the turn which is let through can be paid for.
  const double share = (participant.done + study.min_turns / (study.min_turns + 1.0)) / study.conversations;
  return study.spending.participant &&
         static_cast<double>(participant.spent) >= share * static_cast<double>(*study.spending.participant);
}

int replies_to_finish(const Study& study, const Participant& participant, int counted_turns) {
  const int later_conversations = std::max(0, study.conversations - participant.done - 1);
  return 2 * (1 + std::max(0, study.min_turns - counted_turns) + later_conversations * study.min_turns);
}

}  // namespace hustings
