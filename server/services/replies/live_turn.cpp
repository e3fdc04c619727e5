#include "server/services/replies/live_turn.hpp"

#include <cmath>
#include <utility>

#include "server/domain/text/style.hpp"
#include "server/storage/conversations.hpp"
#include "server/support/log.hpp"
#include "server/support/metrics.hpp"
#include "server/support/secrets.hpp"

namespace hustings::services {
namespace {

using Seconds = std::chrono::duration<double>;

// The provider's own words are left out of the log: they can quote the message.
void report(const std::string& study, const std::string& model, const llm::Completion& completion, int chunks) {
  const auto& failure = completion.failure;
  const std::string outcome(failure ? name_of(failure->kind) : name_of(completion.outcome));
  metrics::count(metrics::calls, {{"study", study}, {"model", model}, {"outcome", outcome}});
  metrics::count(metrics::chunks, {}, chunks);
  if (const auto wait = completion.timing.first_token) {
    metrics::observe(metrics::first_token, {{"study", study}, {"model", model}}, Seconds(*wait).count());
  }
  if (!failure) return;
  log::warning("call_failed", {{"study", study},
                               {"model", model},
                               {"failure", outcome},
                               {"http_status", std::to_string(failure->http_status)}});
}

}  // namespace

LiveTurn::LiveTurn(Loop& loop, Providers& providers, TurnOrder order, std::shared_ptr<Release> release)
    : loop_(loop), providers_(providers), order_(std::move(order)), release_(std::move(release)) {
  for (const int side : sides) runs_[side].model = &order_.edition->study.model(order_.models[side]);
}

void LiveTurn::start() {
  for (const int side : sides) {
    const Reply& stored = order_.turn.replies[side];
    stored.status == ReplyStatus::streaming ? attempt(side) : release_->set(side, stored);
  }
}

void LiveTurn::cancel_calls() {
  for (Run& run : runs_) run.call.reset();
}

void LiveTurn::attempt(int side) {
  if (voided_) return;
  const auto open = std::make_shared<OpenCall>();
  // Work for the writer holds no LiveTurn, which must be destroyed on the I/O thread; `then` keeps this one alive.
  loop_.save([this, side, open](Transaction& db) { *open = open_call(db, rules(), *runs_[side].model, key(side)); },
             [self = shared_from_this(), side, open] { self->call(side, std::move(*open)); });
}

void LiveTurn::call(int side, OpenCall open) {
  Run& run = runs_[side];
  llm::Request request = std::exchange(open.request, {});
  run.open = std::move(open);
  if (run.open.shortfall) {
    if (*run.open.shortfall == Shortfall::model) providers_.bench(order_.current, *run.model, run.open.input_tokens);
    return give_up(side, run.open.shortfall);
  }
  if (voided_) return write_off(side, false);
  ++run.attempts;
  run.chunks = 0;
  run.mask.emplace(order_.edition->identities, order_.turn.text);
  const auto on_text = [this, side, &run](std::string_view text) {
    ++run.chunks;
    run.failing = false;
    release_->append(side, run.mask->feed(text));
  };
  const auto on_done = [this, side](llm::Completion completion) { conclude(side, std::move(completion)); };
  run.call = providers_.client(rules().id, *run.model).start(std::move(request), on_text, on_done);
}

void LiveTurn::conclude(int side, llm::Completion completion) {
  Run& run = runs_[side];
  run.call.reset();
  run.failing = completion.failure.has_value();
  report(rules().id, run.model->name, completion, run.chunks);
  run.failing ? retry(side, std::move(completion)) : keep(side, std::move(completion));
}

void LiveTurn::keep(int side, llm::Completion completion) {
  Run& run = runs_[side];
  const bool refused = completion.outcome == llm::Outcome::refused;
  if (!refused) release_->append(side, run.mask->finish());
  Reply reply = release_->reply(side);
  if (refused) reply = {.revision = reply.revision + 1, .text = rules().texts.at("reply_refused"), .refused = true};
  reply.status = ReplyStatus::done;
  reply.cut |= completion.outcome == llm::Outcome::cut;
  loop_.save(
      [this, side, reply, open = run.open, named = run.mask->named_itself(),
       completion = std::move(completion)](Transaction& db) {
        close_call(db, rules().id, *runs_[side].model, open, completion);
        storage::save_reply(db, key(side), reply, completion.text);
        storage::add_to_side(db, key(side), reply.refused ? Style() : measure_style(reply.text), named);
      },
      [self = shared_from_this(), side, reply] { self->release_->set(side, reply); });
}

void LiveTurn::retry(int side, llm::Completion completion) {
  const Run& run = runs_[side];
  const llm::Failure failure = *completion.failure;
  const auto delay =
      llm::retry_delay(failure, run.attempts, std::ldexp(static_cast<double>(random_number() >> 11), -53));
  // Even a first attempt that used up all the time gets a second.
  const Seconds spent = run.attempts == 1 ? Seconds(0) : std::chrono::steady_clock::now() - started_;
  const bool again =
      delay && run.attempts < rules().failures.attempts && spent + *delay <= Seconds(rules().failures.retry_seconds);
  const Reply fresh{.revision = release_->reply(side).revision + 1};
  loop_.save(
      [this, side, fresh, open = run.open, completion = std::move(completion)](Transaction& db) {
        close_call(db, rules().id, *runs_[side].model, open, completion);
        storage::save_reply(db, key(side), fresh, "");
      },
      [self = shared_from_this(), side, fresh, again, delay] {
        self->release_->set(side, fresh);
        if (again) self->loop_.after(*delay, [self, side] { self->attempt(side); });
      });
  if (again) return;
  // One conversation that has outgrown the model does not mean that the model is down.
  if (failure.kind != llm::FailureKind::context_length) providers_.bench(order_.current, *run.model, 0);
  give_up(side, std::nullopt);
}

// Closes an attempt that was paid for in advance and is no longer wanted.
void LiveTurn::write_off(int side, bool maybe_billed) {
  const llm::Completion cancelled{.failure =
                                      llm::Failure{.kind = llm::FailureKind::cancelled, .maybe_billed = maybe_billed}};
  loop_.save([this, side, cancelled, open = runs_[side].open](
                 Transaction& db) { close_call(db, rules().id, *runs_[side].model, open, cancelled); },
             [self = shared_from_this()] {});
}

void LiveTurn::give_up(int side, std::optional<Shortfall> shortfall) {
  if (std::exchange(voided_, true)) return;
  if (runs_[1 - side].call) write_off(1 - side, true);
  cancel_calls();
  const metrics::Labels labels{{"study", rules().id}, {"model", runs_[side].model->name}};
  metrics::count(metrics::voids, labels);
  log::warning("conversation_void", {{"study", rules().id},
                                     {"model", runs_[side].model->name},
                                     {"reason", word(shortfall ? VoidReason::spending : VoidReason::provider)}});
  const auto stored = std::make_shared<std::array<Reply, 2>>();
  loop_.save(
      [this, shortfall, stored, failing = std::array{runs_[0].failing, runs_[1].failing}](Transaction& db) {
        for (const int each : sides) {
          if (failing[each] && !shortfall) storage::blame_side(db, key(each));
        }
        void_conversation(db, rules(), order_.conversation, shortfall);
        *stored = storage::load_conversation(db, order_.conversation).turns.back().replies;
      },
      [self = shared_from_this(), stored] { self->release_->end(*stored, ConversationState::voided); });
}

}  // namespace hustings::services
