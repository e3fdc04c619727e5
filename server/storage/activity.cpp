#include "server/storage/activity.hpp"

#include "server/storage/totals.hpp"
#include "server/support/quantile.hpp"

namespace hustings::storage {
namespace {

// Follows a table that has a conversation_id. The study is ?1, and the run ?2.
const std::string of_run = R"( CROSS JOIN conversations c ON c.id = conversation_id
    CROSS JOIN participants p ON p.id = participant_id AND c.study_id = ?1 AND run = ?2 )";
const std::string with_model = "CROSS JOIN sides s USING (conversation_id, side)";

// A call that is under way, or that we ourselves dropped, says nothing of the model.
const std::string telling = "outcome IS NOT NULL AND failure IS NOT 'cancelled'";

void count_calls(Transaction& db, const std::string& study, Run run, Activity& activity) {
  for (const auto& [name, count] : totals_of(db, study, run, "calls")) activity.models[name].calls = count;
  static const std::string unusual = "SELECT s.model, " + telling + ", failure FROM calls INDEXED BY unusual_calls " +
                                     with_model + of_run + "WHERE outcome IS NOT 'complete' ORDER BY calls.id";
  Rows rows = db.query(unusual.c_str(), study, run);
  bool tells = false;
  std::optional<std::string> failure;
  for (std::string name; rows.next(name, tells, failure);) {
    ModelActivity& model = activity.models[name];
    model.calls -= !tells;
    if (!tells || !failure) continue;
    ++model.errors;
    model.last_error = failure;
  }
}

void count_recent_calls(Transaction& db, const std::string& study, Run run, Time since, Activity& activity) {
  static const std::string recent =
      "SELECT s.model, count(*), count(failure) FROM calls " + with_model + of_run + "WHERE " + telling +
      " AND calls.id > coalesce((SELECT id FROM calls WHERE started_at < ?3 ORDER BY id DESC LIMIT 1), 0) GROUP BY 1";
  Rows rows = db.query(recent.c_str(), study, run, since);
  std::int64_t calls = 0;
  std::int64_t errors = 0;
  for (std::string name; rows.next(name, calls, errors);) {
    activity.models[name].recent_calls = calls;
    activity.models[name].recent_errors = errors;
  }
}

void time_calls(Transaction& db, const std::string& study, Run run, Activity& activity) {
  Rows rows = db.query(R"(
      SELECT s.model, first_token_ms, first_token_ms NOTNULL, total_ms FROM conversations c CROSS JOIN participants p ON p.id = participant_id
      CROSS JOIN sides s ON s.conversation_id = c.id CROSS JOIN calls USING (conversation_id, side)
      WHERE c.study_id = ? AND run = ? AND c.id % ? = 0 AND outcome != 'failed')",
                       study, run, timing_step(db, study, run));
  for (const auto& [name, times] : times_in(rows)) {
    ModelActivity& model = activity.models[name];
    model.first_token_ms = median(times.first_token);
    model.first_token_p95_ms = quantile(times.first_token, 0.95);
    model.total_ms = median(times.total);
  }
}

std::map<Verdict, std::int64_t> count_verdicts(Transaction& db, const std::string& study, Run run) {
  static const std::string unusual = "SELECT verdict, count(*) FROM verdicts INDEXED BY unusual_verdicts" + of_run +
                                     "WHERE verdict != 'passed' GROUP BY verdict";
  auto counts = counts_in<Verdict>(db.query(unusual.c_str(), study, run));
  auto passed = totals_of(db, study, run, "verdicts")[""];
  for (const auto& [verdict, count] : counts) passed -= count;
  if (passed > 0) counts[Verdict::passed] = passed;
  return counts;
}

}  // namespace

Activity count_activity(Transaction& db, const std::string& study, Run run, Time recent_since) {
  static const std::string flags = "SELECT flag, count(*) FROM flags" + of_run + "GROUP BY flag";
  Activity activity{.chatted = db.value(R"(SELECT count(*) FROM participants p WHERE study_id = ? AND run = ? AND CASE
      WHEN erased THEN (SELECT messages > 0 FROM erasures WHERE participant_id = p.id) WHEN done > 0 THEN 1
      ELSE EXISTS (SELECT 1 FROM conversations JOIN turns ON conversation_id = id WHERE participant_id = p.id) END)",
                                        study, run),
                    .flags = counts_in<std::string>(db.query(flags.c_str(), study, run)),
                    .verdicts = count_verdicts(db, study, run)};
  db.query("SELECT count(*), sum(declined) FROM arrivals WHERE study_id = ? AND run = ?", study, run)
      .next(activity.arrived, activity.declined);
  count_calls(db, study, run, activity);
  count_recent_calls(db, study, run, recent_since, activity);
  time_calls(db, study, run, activity);
  return activity;
}

}  // namespace hustings::storage
