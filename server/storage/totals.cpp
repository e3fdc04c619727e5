#include "server/storage/totals.hpp"

namespace hustings::storage {

std::map<std::string, std::int64_t> totals_of(Transaction& db, const std::string& study, Run run, const char* kind) {
  return counts_in<std::string>(
      db.query("SELECT model, count FROM totals WHERE study_id = ? AND run = ? AND kind = ?", study, run, kind));
}

std::int64_t timing_step(Transaction& db, const std::string& study, Run run) {
  constexpr std::int64_t enough_sides = 40'000;
  return 1 + db.value("SELECT sum(count) FROM totals WHERE study_id = ? AND run = ? AND kind = 'judged'", study, run) /
                 enough_sides;
}

std::map<std::string, Times> times_in(Rows& rows) {
  std::map<std::string, Times> all;
  std::int64_t first_token = 0;
  bool has_first_token = false;  // with an optional, g++ 12 wrongly warns of an unset value
  std::int64_t total = 0;
  for (std::string model; rows.next(model, first_token, has_first_token, total);) {
    Times& times = all[model];
    if (has_first_token) times.first_token.push_back(first_token);
    times.total.push_back(total);
  }
  return all;
}

}  // namespace hustings::storage
