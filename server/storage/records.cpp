#include "server/storage/records.hpp"

#include <algorithm>

#include "server/storage/conversations.hpp"
#include "server/storage/sql.hpp"

namespace hustings::storage {

ConversationRecord load_record(Transaction& db, std::int64_t conversation) {
  ConversationRecord r{load_conversation(db, conversation).value()};
  db.query("SELECT void_reason, draw_probability, started_at, ended_at, text_removed FROM conversations WHERE id = ?",
           conversation)
      .next(r.void_reason, r.draw_probability, r.started_at, r.ended_at, r.text_removed);
  Rows both = db.query(
      "SELECT failed, self_named, reported, nullif(served_by, '') FROM sides WHERE conversation_id = ? ORDER BY side",
      conversation);
  for (const int side : sides) both.next(r.failed[side], r.self_named[side], r.reported[side], r.served_by[side]);
  db.query("SELECT layout FROM judgments WHERE conversation_id = ?", conversation).next(r.layout);
  Rows verdicts = db.query(
      "SELECT turn, verdict, warned, judge, prompt_version FROM verdicts WHERE conversation_id = ? ORDER BY turn",
      conversation);
  for (JudgeVerdict v; verdicts.next(v.turn, v.verdict, v.warned, v.judge, v.prompt_version);) r.verdicts.push_back(v);
  return r;
}

std::int64_t conversation_with(Transaction& db, std::string_view public_id) {
  return db.value("SELECT id FROM conversations WHERE public_id = ?", std::string(public_id));
}

void for_each_conversation(Transaction& db, const std::string& study, const std::function<void(std::int64_t)>& visit) {
  // The plus keeps SQLite from an index whose rows it would then have to sort in memory.
  Rows rows = db.query("SELECT id FROM conversations WHERE +study_id = ? ORDER BY id", study);
  for (std::int64_t id = 0; rows.next(id);) visit(id);
}

bool has_conversations(Transaction& db, const std::string& study) {
  return db.value<bool>("SELECT EXISTS (SELECT 1 FROM conversations WHERE study_id = ?)", study);
}

void for_each_imported_item(Transaction& db, const std::string& study, const std::function<void(std::int64_t)>& visit) {
  Rows rows = db.query("SELECT id FROM panel_items WHERE +study_id = ? AND +source_id NOT NULL ORDER BY id", study);
  for (std::int64_t id = 0; rows.next(id);) visit(id);
}

std::vector<std::int64_t> versions_with_panel_tasks(Transaction& db, const std::string& study) {
  return db.column("SELECT DISTINCT version FROM panel_tasks WHERE study_id = ?", study);
}

bool Consent::permits(std::string_view name) const { return std::ranges::count(permissions, name) > 0; }

Consent consent_of(Transaction& db, std::int64_t participant) {
  return {db.value<std::string>("SELECT consent_version FROM participants WHERE id = ?", participant),
          db.column<std::string>("SELECT name FROM permissions WHERE participant_id = ?", participant)};
}

std::int64_t count_imported_votes(Transaction& db, const std::string& study) {
  return db.value("SELECT sum(count) FROM imported_votes WHERE study_id = ?", study);
}

}  // namespace hustings::storage
