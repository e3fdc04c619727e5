#include "server/services/studies/admission.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/domain/checklist.hpp"
#include "server/storage/alerts.hpp"
#include "server/storage/audit.hpp"
#include "server/storage/calls.hpp"

namespace hustings::services {
namespace {

constexpr std::int64_t run_of_exits = 3;
constexpr Time run_lasts = 10 * 60 * 1000;
constexpr const char* sending_away = "sending_people_away";

bool is_out_of_money(Transaction& db, const Study& study) {
  return study.spending.study && storage::spent_on_study(db, study.id) +
                                         storage::set_aside_by_study(db, study.id, now() - idle_limit) +
                                         study.spending.participant.value() >
                                     *study.spending.study;
}

// Nothing where the admin made the change, and so knows.
std::optional<std::string> news_of(Closure closure, const Study& study, const Outside& outside) {
  switch (closure) {
    case Closure::not_ready:
      return entry_problem(study, outside);
    case Closure::places_filled:
      return "Every place is taken.";
    case Closure::spending_cap:
      return "The spending cap has no room for another person.";
    case Closure::stopping_rule:
      return "The stopping rule is met, and the study is closed.";
    default:
      return std::nullopt;
  }
}

void stop_recruiting(Transaction& db, HostedStudy& hosted, const Outside& outside) {
  const Recruitment& recruitment = hosted.study().recruitment;
  if (!recruitment.through_a_platform()) return;
  hosted.record.pause_due =
      recruitment.entry == Entry::prolific && outside.can_call_prolific() && !recruitment.platform_study.empty();
  if (hosted.record.pause_due) return;
  storage::raise_alert(db, {hosted.record.id, "pause_by_hand",
                            "Pause the study on your platform yourself: this server cannot, and people who are sent "
                            "here cannot take part."});
}

}  // namespace

Run current_run(const HostedStudy& hosted) { return hosted.record.state == StudyState::draft ? Run::pilot : Run::main; }

storage::Places places_of(Transaction& db, const Study& study) {
  return storage::count_places(db, study, now() - static_cast<Time>(study.recruitment.release_minutes * 60'000));
}

std::optional<Closure> closure_of(Transaction& db, const HostedStudy& hosted, const Outside& outside,
                                  std::optional<Run> invited_to) {
  const auto& record = hosted.record;
  const Study& study = hosted.study();
  if (record.state == StudyState::closed) return record.rule_met_at ? Closure::stopping_rule : Closure::closed;
  if (invited_to.value_or(Run::main) == Run::main) {
    if (record.state == StudyState::paused) return Closure::paused;
    if (record.state == StudyState::draft && !record.piloting) return Closure::draft;
    if (!invited_to && entry_problem(study, outside)) return Closure::not_ready;
    if (study.recruitment.limits_places() && is_full(study.recruitment, places_of(db, study).taken))
      return Closure::places_filled;
  }
  return is_out_of_money(db, study) ? std::optional(Closure::spending_cap) : std::nullopt;
}

void note_admission(Transaction& db, HostedStudy hosted, const Outside& outside) {
  auto& record = hosted.record;
  const auto closure = closure_of(db, hosted, outside);
  if (record.admitting == !closure) return;
  record.admitting = !closure;
  if (closure) {
    if (const auto news = news_of(*closure, hosted.study(), outside))
      storage::raise_alert(db, {record.id, "admission_stopped", "Admission has stopped. " + *news});
    stop_recruiting(db, hosted, outside);
  } else {
    // Starting it again would spend money, which is the admin's to do.
    if (record.prolific_paused_at)
      storage::raise_alert(
          db, {record.id, "admission_resumed",
               "People can join again. The study on Prolific is still paused: resume it there when you are ready."});
    record.pause_due = false;
    record.prolific_paused_at.reset();
  }
  storage::save_study(db, record);
}

bool is_sending_people_away(Transaction& db, const HostedStudy& hosted) {
  const std::string& id = hosted.record.id;
  const Time since = std::max(now() - run_lasts, storage::last_alert(db, id, sending_away));
  return hosted.record.admitting && storage::count_sent_away(db, id, since) >= run_of_exits;
}

void note_sending_away(Transaction& db, HostedStudy hosted, const Outside& outside) {
  const auto total = storage::count_sent_away(db, hosted.record.id, 0);
  storage::raise_alert(db, {hosted.record.id, sending_away,
                            fmt::format("Models are failing or out of money, and {} people have been sent away with "
                                        "the paid 'our fault' code. Look at the models' errors.",
                                        total)});
  stop_recruiting(db, hosted, outside);
  storage::save_study(db, hosted.record);
}

void apply_stopping_rule(Transaction& db, HostedStudy hosted, const rating::FitResult& fit) {
  auto& record = hosted.record;
  const rating::StoppingRule& rule = hosted.study().stopping;
  const auto axis = std::ranges::find(fit.axes, hosted.study().main_axis(), &rating::AxisResult::axis);
  const bool running = record.state == StudyState::open || record.state == StudyState::paused;
  if (!running || record.rule_met_at || axis == fit.axes.end()) return;
  const bool look = rule.needs_board() && rule.looks_by(axis->votes) > record.looks;
  if (look) record.looks = rule.looks_by(axis->votes);
  const bool met = (rule.judgments && axis->votes >= *rule.judgments) ||
                   (look && axis->unrated.empty() && rule.is_met_by(axis->strata.front()));
  if (met) {
    record.state = StudyState::closed;
    record.rule_met_at = now();
    storage::audit(
        db, {storage::by_server, "stopping_rule_met", record.id, {}, fmt::format("at {} judgments", axis->votes)});
  }
  if (look || met) storage::save_study(db, record);
}

}  // namespace hustings::services
