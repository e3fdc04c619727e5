#include "server/services/people/message_judge.hpp"

#include <fmt/format.h>

#include "server/domain/judge_prompt.hpp"
#include "server/services/people/signals.hpp"
#include "server/services/replies/ledger.hpp"
#include "server/storage/alerts.hpp"
#include "server/storage/calls.hpp"
#include "server/storage/conduct.hpp"
#include "server/storage/conversations.hpp"
#include "server/storage/participants.hpp"
#include "server/support/secrets.hpp"

namespace hustings::services {
namespace {

constexpr std::size_t most_at_once = 500;
constexpr int usual_tokens = 16;

Model judge_of(const Study& study) {
  Model model = study.model(study.quality.judge);
  if (model.settings.system_prompt.empty()) model.settings.system_prompt = judge_instructions;
  return model;
}

void record(Transaction& db, const Study& study, std::int64_t id, int turn, Verdict verdict) {
  const auto conversation = verdict == Verdict::flagged ? storage::load_conversation(db, id) : std::nullopt;
  if (!conversation) return storage::settle_verdict(db, id, turn, verdict, false);
  Participant person = storage::load_participant(db, conversation->participant);
  // A warning that comes too late to be seen is no warning.
  const bool warned = study.quality.judge_warns && person.active() && conversation->state == ConversationState::active;
  storage::settle_verdict(db, id, turn, verdict, warned);
  if (warned) person.warn(study);
  save_with_signals(db, study, person);
  storage::release_allowance_if_done(db, person.id);
}

}  // namespace

struct MessageJudge::Check {
  std::shared_ptr<const Edition> edition;
  Model model;
  std::int64_t conversation = 0;
  int turn = 0;
  JudgeQuestion question;
  OpenCall open;
};

bool MessageJudge::prepare(Transaction& db, const Study& study, const Study& consented_to,
                           const Conversation& conversation) {
  if (study.quality.judge.empty() || conversation.turns.back().flag) return false;
  if (!consented_to.names_provider_of(study.model(study.quality.judge))) return false;
  storage::add_pending_verdict(db, conversation.id, static_cast<int>(conversation.turns.size()) - 1,
                               study.quality.judge, hash_of(judge_of(study).settings.system_prompt).substr(0, 12));
  return true;
}

void MessageJudge::check(const std::shared_ptr<const Edition>& edition, const Conversation& conversation) {
  const auto& turns = conversation.turns;
  const int turn = static_cast<int>(turns.size()) - 1;
  const JudgeQuestion question(turn == 0 ? "" : turns[turn - 1].text, turns[turn].text, random_number());
  loop_.post([this, check = std::make_shared<Check>(
                        Check{edition, judge_of(edition->study), conversation.id, turn, question})] { open(check); });
}

void MessageJudge::open(const std::shared_ptr<Check>& check) {
  if (calls_.size() >= most_at_once) return settle(check, std::nullopt);
  loop_.save(
      [check](Transaction& db) {
        const llm::Request request{{{llm::Role::user, check->question.text()}},
                                   check->model.settings.max_tokens.value_or(usual_tokens),
                                   "judge"};
        check->open = open_own_call(db, check->edition->study, check->model, request);
      },
      [this, check] { check->open.shortfall ? settle(check, std::nullopt) : ask(check); });
}

void MessageJudge::ask(const std::shared_ptr<Check>& check) {
  llm::Client& client = providers_.client(check->edition->study.id, check->model);
  calls_[check] = client.start(
      check->open.request, {},
      [this, weak = std::weak_ptr(check)](llm::Completion completion) { settle(weak.lock(), std::move(completion)); });
}

void MessageJudge::settle(const std::shared_ptr<Check>& check, std::optional<llm::Completion> completion) {
  loop_.save([check, completion = std::move(completion)](Transaction& db) {
    const Study& study = check->edition->study;
    if (completion) close_call(db, study.id, check->model, check->open, *completion);
    const bool answered = completion && !completion->failure;
    record(db, study, check->conversation, check->turn,
           answered ? check->question.verdict_in(completion->text) : Verdict::unchecked);
    if (answered) return;
    const std::string_view cause = completion ? name_of(completion->failure->kind) : "no room under a cap";
    storage::raise_alert(
        db, {study.id, "judge_down",
             fmt::format(
                 "The judge model is not answering ({}). Its messages are left unchecked, and count against nobody.",
                 cause)});
  });
  calls_.erase(check);
}

void MessageJudge::stop() { calls_.clear(); }

}  // namespace hustings::services
