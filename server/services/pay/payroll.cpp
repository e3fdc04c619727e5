#include "server/services/pay/payroll.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/domain/refusal.hpp"
#include "server/formats/table/cells.hpp"
#include "server/services/review/reviews.hpp"
#include "server/storage/arrivals.hpp"
#include "server/storage/audit.hpp"

namespace hustings::services {
namespace {

constexpr Time fresh_enough = 10 * 60 * 1000;

// Their name on a list.
std::string payee_of(Transaction& db, const Study& study, const Participant& person, const Recruit& recruit) {
  if (recruit.id) return *recruit.id;
  const std::string label =
      recruit.invitation ? storage::load_invitation(db, study.id, *recruit.invitation).value().label : "";
  return label.empty() ? person.pseudonym : label;
}

PayListText text_of(Transaction& db, const std::string& study, std::int64_t id) {
  const auto lists = storage::pay_lists(db, study);
  const auto list = std::ranges::find(lists, id, &storage::PayList::id);
  if (list == lists.end()) throw Refusal::not_found("The study has no such list.");
  std::string text;
  for (const auto& line : storage::pay_lines(db, id)) {
    text += formats::csv_text(line.recruitment_id);
    text += list->kind == ListKind::bonus ? fmt::format(",{}\n", money_text(line.reward + line.bonus)) : "\n";
  }
  return {*list, text};
}

}  // namespace

Money amount_of(const std::vector<storage::PayLine>& lines) {
  Money amount = 0;
  for (const auto& line : lines) amount += line.reward + line.bonus;
  return amount;
}

Reconciliation Payroll::reconcile(Transaction& db, const std::string& id) {
  Reconciliation result{.hosted = catalog_.find(db, id), .lists = storage::pay_lists(db, id)};
  const Study& study = result.hosted.study();
  const bool on_prolific = study.recruitment.entry == Entry::prolific;
  if (on_prolific && !result.hosted.record.submissions_at) return result;
  auto submissions = on_prolific ? storage::load_submissions(db, id) : std::map<std::string, Submission>();
  auto listed = storage::load_listed(db, id);
  storage::for_each_participant(db, id, [&](const Participant& person) {
    if (person.run == Run::preview) return;
    const Recruit recruit = storage::recruit_of(db, person.id);
    const std::string payee = payee_of(db, study, person, recruit);
    const Pay terms = better_terms(catalog_.edition(db, id, person.version)->study.pay, study.pay);
    // An id that the platform does not know would spoil its form.
    if (study.recruitment.through_a_platform() && !recruit.id) {
      const bool unpaid =
          earned_by(person, terms) > 0 && person.pay_decision != PayDecision::withhold && !listed[person.id].approval;
      if (unpaid) result.review.push_back({person.pseudonym, payee, Doubt::off_platform});
      return;
    }
    const auto theirs = submissions.extract(payee);
    const auto submission = theirs ? std::optional(theirs.mapped()) : std::nullopt;
    const Due due = on_prolific
                        ? due_on_prolific(person, terms, submission ? std::optional(submission->status) : std::nullopt,
                                          listed[person.id])
                        : due_by_record(person, terms, listed[person.id]);
    if (submission && submission->has_second) {
      result.review.push_back({person.pseudonym, payee, Doubt::second_submission, submission});
      // A list names the person, and so could approve both.
      if (due.state == PayState::approve) return;
    }
    ++result.counts[due.state];
    if (due.state == PayState::approve) result.approve.push_back({person.id, person.pseudonym, payee, terms.reward});
    if (due.doubt) result.review.push_back({person.pseudonym, payee, *due.doubt, submission});
    if (due.reward_as_bonus + due.bonus > 0)
      result.bonus.push_back({person.id, person.pseudonym, payee, due.reward_as_bonus, due.bonus});
  });
  // Whoever is left never joined.
  for (const auto& [payee, submission] : submissions) {
    if (submission.status != SubmissionStatus::awaiting_review) continue;
    const auto arrival = storage::find_arrival(db, id, tickets_.key_of(id, payee));
    result.review.push_back(
        {std::nullopt, payee, arrival && arrival->declined ? Doubt::declined : Doubt::no_record, submission});
  }
  return result;
}

Reconciliation Payroll::reconcile(const std::string& study) {
  return database_.read([&](Transaction& db) { return reconcile(db, study); });
}

void Payroll::decide(const std::string& actor, const std::string& study, const std::string& pseudonym,
                     const PayChange& change) {
  const std::lock_guard lock(listing_);
  database_.write([&](Transaction& db) {
    Participant person = find_person(db, study, pseudonym);
    person.pay_decision = change.decision.value_or(person.pay_decision);
    person.extra_bonus = change.bonus.value_or(person.extra_bonus);
    storage::save_participant(db, person);
    storage::audit(db, {actor, "pay_decided", study, pseudonym,
                        fmt::format("{}, with an extra bonus of {}",
                                    person.pay_decision ? word(*person.pay_decision) : "by the rule",
                                    money_text(person.extra_bonus))});
  });
}

PayListText Payroll::make_list(const std::string& actor, const std::string& study, ListKind kind) {
  const HostedStudy hosted = database_.read([&](Transaction& db) { return catalog_.find(db, study); });
  try {
    // Someone may have returned their submission since the last fetch.
    if (platform_.can_fetch(hosted.study())) platform_.fetch_submissions(study);
  } catch (const Refusal& refusal) {
    if (refusal.kind() != Refusal::Kind::upstream || hosted.record.submissions_at.value_or(0) < now() - fresh_enough)
      throw;
  }
  // Other lists and decisions on pay wait for this reading, and nothing else does. A return that arrives meanwhile is
  // like one just after the list.
  const std::lock_guard lock(listing_);
  const Reconciliation due = reconcile(study);
  if (hosted.study().recruitment.entry == Entry::prolific && !due.hosted.record.submissions_at) {
    throw Refusal::out_of_order("list_needed",
                                "Fetch Prolific's list of submissions, or import its export, before paying anyone.");
  }
  const auto& lines = kind == ListKind::approve ? due.approve : due.bonus;
  if (lines.empty()) throw Refusal::out_of_order("nothing_to_list", "Nobody is due who is not on an earlier list.");
  const auto id = database_.write([&](Transaction& db) {
    const auto added = storage::add_pay_list(db, study, kind, actor, lines);
    storage::audit(db, {actor, "pay_list_made", study, fmt::format("list {}", added),
                        fmt::format("{}: {} for {}", word(kind), money_text(amount_of(lines)), lines.size())});
    return added;
  });
  return list(study, id);
}

PayListText Payroll::list(const std::string& study, std::int64_t id) {
  return database_.read([&](Transaction& db) { return text_of(db, study, id); });
}

void Payroll::discard_list(const std::string& actor, const std::string& study, std::int64_t id) {
  const std::lock_guard lock(listing_);
  database_.write([&](Transaction& db) {
    const storage::PayList list = text_of(db, study, id).list;
    storage::remove_pay_list(db, id);
    storage::audit(db, {actor, "pay_list_discarded", study, fmt::format("list {}", id),
                        fmt::format("{}: {} for {}", word(list.kind), money_text(list.amount), list.people)});
  });
}

}  // namespace hustings::services
