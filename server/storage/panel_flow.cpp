#include "server/storage/panel_flow.hpp"

#include "server/storage/sql.hpp"

namespace hustings::storage {

PanelFlow count_panel_flow(Transaction& db, const std::string& study) {
  PanelFlow flow;
  Rows items = db.query(R"(
      SELECT conversation_id IS NULL, author.left_out NOT NULL, text_removed, approval,
             (SELECT count(*) FROM panel_tasks t JOIN panel_results r ON r.id = t.id
              WHERE t.item_id = i.id AND r.left_out IS NULL)
      FROM panel_items i LEFT JOIN participants author ON author.id = author_id WHERE i.study_id = ? AND for_panels)",
                        study);
  for (ItemFate f; items.next(f.imported, f.author_left_out, f.text_removed, f.approval, f.counted);)
    flow.items.push_back(f);
  Rows tasks = db.query(R"(SELECT t.state, count(*) FROM panel_tasks t JOIN participants p ON p.id = participant_id
                           WHERE t.study_id = ? AND run = 'main' GROUP BY t.state)",
                        study);
  TaskState state{};
  for (std::int64_t count = 0; tasks.next(state, count);) flow.tasks[state] = count;
  return flow;
}

}  // namespace hustings::storage
