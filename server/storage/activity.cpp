#include "server/storage/activity.hpp"

#include "server/storage/sql.hpp"
#include "server/support/quantile.hpp"

namespace hustings::storage {
namespace {

// With the study as ?1 and the run as ?2.
const std::string of_run = R"( FROM participants p CROSS JOIN conversations c ON participant_id = p.id
                               AND p.study_id = ?1 AND run = ?2 )";

void count_calls(Transaction& db, const std::string& study, Run run, Time recent_since, Activity& activity) {
  // A call that we ourselves dropped is no error of the model's.
  static const std::string query = "SELECT s.model, calls.started_at, failure, first_token_ms, total_ms" + of_run +
                                   R"(JOIN sides s ON s.conversation_id = c.id JOIN calls USING (conversation_id, side)
         WHERE outcome IS NOT NULL AND failure IS NOT 'cancelled')";
  struct Times {
    std::vector<std::int64_t> first_token, total;
    Time last_error = 0;
  };
  std::map<std::string, Times> times;
  Rows rows = db.query(query.c_str(), study, run);
  Time at = 0;
  std::optional<std::string> failure;
  std::optional<std::int64_t> first_token;
  std::int64_t total = 0;
  for (std::string name; rows.next(name, at, failure, first_token, total);) {
    ModelActivity& model = activity.models[name];
    Times& own = times[name];
    ++model.calls;
    model.errors += failure.has_value();
    model.recent_calls += at >= recent_since;
    model.recent_errors += failure && at >= recent_since;
    if (failure && at >= own.last_error) std::tie(model.last_error, own.last_error) = std::pair(failure, at);
    if (!failure && first_token) own.first_token.push_back(*first_token);
    if (!failure) own.total.push_back(total);
  }
  for (const auto& [name, own] : times) {
    ModelActivity& model = activity.models[name];
    model.first_token_ms = median(own.first_token);
    model.first_token_p95_ms = quantile(own.first_token, 0.95);
    model.total_ms = median(own.total);
  }
}

template <class Key>
std::map<Key, std::int64_t> counts_in(Rows rows) {
  std::map<Key, std::int64_t> counts;
  std::int64_t count = 0;
  for (Key key{}; rows.next(key, count);) counts[key] = count;
  return counts;
}

}  // namespace

Activity count_activity(Transaction& db, const std::string& study, Run run, Time recent_since) {
  static const std::string chatted =
      "SELECT count(DISTINCT p.id)" + of_run + "JOIN turns ON conversation_id = c.id AND turn = 0";
  static const std::string flags =
      "SELECT flag, count(*)" + of_run + "JOIN flags ON conversation_id = c.id GROUP BY flag";
  static const std::string verdicts =
      "SELECT verdict, count(*)" + of_run + "JOIN verdicts ON conversation_id = c.id GROUP BY verdict";
  Activity activity{.chatted = db.value(chatted.c_str(), study, run) +
                               db.value("SELECT count(*) FROM erasures e JOIN participants ON id = participant_id "
                                        "WHERE e.study_id = ? AND run = ? AND messages > 0",
                                        study, run),
                    .flags = counts_in<std::string>(db.query(flags.c_str(), study, run)),
                    .verdicts = counts_in<Verdict>(db.query(verdicts.c_str(), study, run))};
  db.query("SELECT count(*), sum(declined) FROM arrivals WHERE study_id = ? AND run = ?", study, run)
      .next(activity.arrived, activity.declined);
  count_calls(db, study, run, recent_since, activity);
  return activity;
}

}  // namespace hustings::storage
