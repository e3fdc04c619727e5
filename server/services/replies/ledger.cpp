#include "server/services/replies/ledger.hpp"

#include <algorithm>

#include "server/storage/calls.hpp"
#include "server/storage/conversations.hpp"
#include "server/storage/participants.hpp"

namespace hustings::services {
namespace {

using storage::Transaction;

constexpr int probe_tokens = 16;

// A refused turn is left out whole: providers reject an empty reply, and would refuse its message again.
std::vector<llm::Message> history(Transaction& db, const Conversation& conversation, const ReplyKey& key) {
  const auto written = storage::written_replies(db, key.conversation, key.side);
  std::vector<llm::Message> messages;
  for (int number = 0; number < key.turn; ++number) {
    const Turn& turn = conversation.turns[number];
    if (turn.replies[key.side].refused) continue;
    messages.push_back({llm::Role::user, turn.text});
    messages.push_back({llm::Role::assistant, written[number]});
  }
  messages.push_back({llm::Role::user, conversation.turns[key.turn].text});
  return messages;
}

std::int64_t most_tokens_in(const Model& model, const std::vector<llm::Message>& messages) {
  std::size_t bytes = model.settings.system_prompt.size() + model.settings.extra_body.size();
  for (const auto& message : messages) bytes += message.text.size();
  return most_input_tokens(bytes, messages.size());
}

// Someone who was idle may have lost their reservation, and gets it back if there is room.
std::optional<Money> funds_of(Transaction& db, const Study& study, Participant& person) {
  if (!study.spending.participant) return std::nullopt;
  const Money allowance = *study.spending.participant;
  if (!study.spending.study) return allowance - person.spent;
  if (person.reserved < allowance && has_room_for(db, study, allowance - std::max(person.reserved, person.spent))) {
    person.reserved = allowance;
  }
  return std::min(allowance, person.reserved) - person.spent;
}

// What is unknown is taken at its most, so that a cap holds.
Money final_cost(const Prices& prices, const OpenCall& call, const llm::Completion& completion) {
  const llm::Usage& usage = completion.usage;
  if (usage.input_tokens && usage.output_tokens) return cost_of(prices, *usage.input_tokens, *usage.output_tokens);
  if (completion.failure) return completion.failure->maybe_billed ? call.held : 0;
  const auto bytes = static_cast<std::int64_t>(completion.text.size() + completion.reasoning.size());
  return std::min(call.held, cost_of(prices, call.input_tokens, bytes));
}

}  // namespace

bool has_room_for(Transaction& db, const Study& study, Money amount) {
  const auto fits = [&] { return storage::committed_by_study(db, study.id) + amount <= *study.spending.study; };
  if (!study.spending.study || fits()) return true;
  storage::release_idle_allowances(db, study.id, now() - idle_limit);
  return fits();
}

OpenCall open_call(Transaction& db, const Study& study, const Model& model, const ReplyKey& key) {
  const Conversation conversation = storage::load_conversation(db, key.conversation);
  Participant person = storage::load_participant(db, conversation.participant);
  OpenCall call{.participant = person.id,
                .request = {.messages = history(db, conversation, key), .fairness_key = std::to_string(person.id)}};
  call.input_tokens = most_tokens_in(model, call.request.messages);
  const auto planned =
      plan_hold(study, model,
                {call.input_tokens, storage::spent_on_model(db, study.id, model.name), funds_of(db, study, person),
                 replies_to_finish(study, person, conversation.counted_turns())});
  if (const auto* shortfall = std::get_if<Shortfall>(&planned)) {
    call.shortfall = *shortfall;
    return call;
  }
  const Hold& hold = std::get<Hold>(planned);
  call.id = storage::begin_call(db, key, model, hold);
  call.held = hold.amount;
  call.request.max_tokens = hold.max_tokens;
  if (model.prices) {
    person.spent += hold.amount;
    storage::save_participant(db, person);
    storage::charge_model(db, study.id, model.name, hold.amount);
  }
  return call;
}

OpenCall open_probe(Transaction& db, const Study& study, const Model& model, std::int64_t input_tokens) {
  OpenCall call{.request = {{{llm::Role::user, "Reply with the one word: ready"}}, probe_tokens, "probe"}};
  call.input_tokens = most_tokens_in(model, call.request.messages);
  if (!model.prices) return call;
  call.held = cost_of(*model.prices, call.input_tokens, probe_tokens);
  const Money spent = storage::spent_on_model(db, study.id, model.name);
  const auto planned = plan_hold(study, model, {std::max(input_tokens, call.input_tokens), spent});
  if (std::holds_alternative<Shortfall>(planned) || !has_room_for(db, study, call.held)) {
    call.shortfall = Shortfall::model;
  } else {
    storage::charge_model(db, study.id, model.name, call.held);
  }
  return call;
}

void close_call(Transaction& db, const std::string& study, const Model& model, const OpenCall& call,
                const llm::Completion& completion) {
  const Money cost = model.prices ? final_cost(*model.prices, call, completion) : 0;
  if (call.id != 0) storage::end_call(db, call.id, completion, cost);
  if (cost == call.held) return;
  storage::charge_model(db, study, model.name, cost - call.held);
  if (call.participant == 0) return;
  Participant person = storage::load_participant(db, call.participant);
  person.spent += cost - call.held;
  storage::save_participant(db, person);
}

void void_conversation(Transaction& db, const Study& study, std::int64_t conversation,
                       std::optional<Shortfall> shortfall) {
  storage::end_conversation(db, conversation, ConversationState::voided,
                            shortfall ? VoidReason::spending : VoidReason::provider);
  Participant person = storage::load_participant(db, storage::load_conversation(db, conversation).participant);
  if (++person.voids_in_a_row >= study.failures.voids_in_a_row || shortfall == Shortfall::payer) {
    person.leave(Exit::our_fault);
  }
  storage::save_participant(db, person);
}

}  // namespace hustings::services
