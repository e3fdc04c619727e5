#include "server/storage/marks.hpp"

#include <nlohmann/json.hpp>

#include "server/storage/sql.hpp"
#include "server/support/json.hpp"

namespace hustings::storage {
namespace {

const std::string select_markable = R"(SELECT id FROM reviewable_items i WHERE +approval = 'pending'
    AND NOT EXISTS (SELECT 1 FROM panel_tasks WHERE item_id = i.id) AND )";

}  // namespace

bool may_be_marked(Transaction& db, std::int64_t item) {
  static const std::string query = select_markable + "id = ?";
  return db.value(query.c_str(), item) != 0;
}

std::optional<std::int64_t> next_to_mark(Transaction& db, const std::string& study, std::int64_t after, bool again) {
  static const std::string query =
      select_markable + "+study_id = ? AND id > ? AND (? OR redactor IS NULL) ORDER BY id LIMIT 1";
  return db.value<std::optional<std::int64_t>>(query.c_str(), study, after, again);
}

void save_marks(Transaction& db, std::int64_t item, const std::string& model, const std::optional<Marks>& marks) {
  Json list = Json::array();
  for (const auto& [text, marker] : marks.value_or(Marks())) list.push_back({{"text", text}, {"marker", marker}});
  db.execute("UPDATE panel_items SET redactor = ?, marks = ? WHERE id = ?", model,
             marks ? std::optional(list.dump()) : std::nullopt, item);
}

std::optional<Marks> load_marks(Transaction& db, std::int64_t item) {
  const auto stored = db.value<std::optional<std::string>>("SELECT marks FROM panel_items WHERE id = ?", item);
  if (!stored) return std::nullopt;
  Marks marks;
  for (const Json& each : Json::parse(*stored)) marks.push_back({each.at("text"), each.at("marker")});
  return marks;
}

QueueCounts count_queue(Transaction& db, const std::string& study) {
  QueueCounts counts;
  db.query(R"(SELECT sum(approval = 'pending' AND redactor IS NULL), sum(approval = 'pending' AND marks NOT NULL),
                     sum(approval = 'pending' AND redactor NOT NULL AND marks IS NULL),
                     sum(approval = 'approved'), sum(approval = 'rejected')
              FROM reviewable_items WHERE study_id = ?)",
           study)
      .next(counts.unread, counts.marked, counts.failed, counts.approved, counts.rejected);
  return counts;
}

}  // namespace hustings::storage
