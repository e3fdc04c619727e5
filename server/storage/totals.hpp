// What the counts of a large study rest on, for this folder only.
#pragma once

#include <map>

#include "server/storage/sql.hpp"

namespace hustings::storage {

// For rows of a key and a count.
template <class Key>
std::map<Key, std::int64_t> counts_in(Rows rows) {
  std::map<Key, std::int64_t> counts;
  std::int64_t count = 0;
  for (Key key{}; rows.next(key, count);) counts[key] = count;
  return counts;
}

// By model. `kind` is as in the table `totals`.
std::map<std::string, std::int64_t> totals_of(Transaction&, const std::string& study, Run run, const char* kind);

// Times are measured on conversations whose id is a multiple of this: all, or about 20,000 spread over the study.
std::int64_t timing_step(Transaction&, const std::string& study, Run run);

struct Times {
  std::vector<std::int64_t> first_token;
  std::vector<std::int64_t> total;
};

// By model. A row has the model, its time to the first token, whether one came, and its whole time.
std::map<std::string, Times> times_in(Rows& rows);

}  // namespace hustings::storage
