// One run of a study as its admin watches it. Unlike a tally, this counts conversations that are under way.
#pragma once

#include <map>

#include "server/domain/participant.hpp"
#include "server/storage/database.hpp"

namespace hustings::storage {

struct ModelActivity {
  std::int64_t calls = 0;
  std::int64_t errors = 0;
  std::int64_t recent_calls = 0;
  std::int64_t recent_errors = 0;
  std::optional<std::string> last_error;
  std::optional<std::int64_t> first_token_ms;
  std::optional<std::int64_t> first_token_p95_ms;
  std::optional<std::int64_t> total_ms;
};

struct Activity {
  std::int64_t arrived = 0;
  std::int64_t declined = 0;
  std::int64_t chatted = 0;
  std::map<std::string, ModelActivity> models;
  std::map<std::string, std::int64_t> flags;  // By rule.
  std::map<Verdict, std::int64_t> verdicts;
};

Activity count_activity(Transaction&, const std::string& study, Run run, Time recent_since);

}  // namespace hustings::storage
