#include "server/storage/studies.hpp"

#include "server/storage/sql.hpp"
#include "server/support/clock.hpp"

namespace hustings::storage {

std::optional<StudyRecord> find_study(Transaction& db, const std::string& id) {
  StudyRecord record{id};
  const bool found = db.query("SELECT kind, state, published, version FROM studies WHERE id = ?", id)
                         .next(record.kind, record.state, record.published, record.version);
  return found ? std::optional(record) : std::nullopt;
}

std::vector<std::string> study_ids(Transaction& db) {
  std::vector<std::string> ids;
  Rows rows = db.query("SELECT id FROM studies ORDER BY created_at, id");
  for (std::string id; rows.next(id);) ids.push_back(id);
  return ids;
}

void save_study(Transaction& db, const StudyRecord& record) {
  db.execute(R"(INSERT INTO studies (id, kind, state, published, version, created_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
                ON CONFLICT DO UPDATE SET state = ?3, published = ?4, version = ?5)",
             record.id, record.kind, record.state, record.published, record.version, now());
}

StudyVersion load_version(Transaction& db, const std::string& study, int version) {
  StudyVersion stored;
  db.query("SELECT source, definition FROM study_versions WHERE study_id = ? AND version = ?", study, version)
      .next(stored.source, stored.definition);
  return stored;
}

void add_version(Transaction& db, const StudyRecord& record, const StudyVersion& version) {
  db.execute("INSERT INTO study_versions VALUES (?, ?, ?, ?, ?)", record.id, record.version, version.source,
             version.definition, now());
}

void add_consent_text(Transaction& db, const std::string& version, const std::string& text) {
  db.execute("INSERT OR IGNORE INTO consent_texts VALUES (?, ?)", version, text);
}

std::map<Exit, std::string> completion_codes(Transaction& db, const std::string& study) {
  std::map<Exit, std::string> codes;
  Rows rows = db.query("SELECT exit, code FROM completion_codes WHERE study_id = ?", study);
  Exit exit{};
  for (std::string code; rows.next(exit, code);) codes[exit] = code;
  return codes;
}

void set_completion_code(Transaction& db, const std::string& study, Exit exit, const std::string& code) {
  db.execute("INSERT OR REPLACE INTO completion_codes VALUES (?, ?, ?)", study, exit, code);
}

}  // namespace hustings::storage
