// What a model marked as personal in the conversations that await approval.
#pragma once

#include "server/domain/text/marks.hpp"
#include "server/storage/database.hpp"

namespace hustings::storage {

// One that a panel has judged is left as the panel read it.
bool may_be_marked(Transaction&, std::int64_t item);

// With `again`, even one that a model has been asked about.
std::optional<std::int64_t> next_to_mark(Transaction&, const std::string& study, std::int64_t after, bool again);

// None if the model gave no valid answer.
void save_marks(Transaction&, std::int64_t item, const std::string& model, const std::optional<Marks>& marks);
std::optional<Marks> load_marks(Transaction&, std::int64_t item);

// Each conversation in the queue is in exactly one of these.
struct QueueCounts {
  std::int64_t unread = 0;
  std::int64_t marked = 0;
  std::int64_t failed = 0;
  std::int64_t approved = 0;
  std::int64_t rejected = 0;
};

QueueCounts count_queue(Transaction&, const std::string& study);

}  // namespace hustings::storage
