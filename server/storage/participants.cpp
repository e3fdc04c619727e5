#include "server/storage/participants.hpp"

#include "server/storage/sql.hpp"

namespace hustings::storage {

void add_participant(Transaction& db, const Study& study, const Application& application, const Admission& admission) {
  const auto id = db.insert(
      R"(INSERT INTO participants (study_id, pseudonym, token_hash, consent_version, reserved, joined_at, active_at)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6))",
      study.id, admission.pseudonym, admission.token_hash, study.consent_version, admission.reserved, now());
  for (const auto& [name, level] : application.attributes) {
    db.execute("INSERT INTO attributes VALUES (?, ?, ?)", id, name, level);
  }
  for (const auto& name : application.permissions) db.execute("INSERT INTO permissions VALUES (?, ?)", id, name);
}

std::optional<Participant> find_participant(Transaction& db, const std::string& token_hash) {
  const auto id = db.value("SELECT id FROM participants WHERE token_hash = ?", token_hash);
  return id == 0 ? std::nullopt : std::optional(load_participant(db, id));
}

Participant load_participant(Transaction& db, std::int64_t id) {
  Participant person{id};
  db.query(R"(SELECT study_id, state, exit, done, warnings, voids_in_a_row, active_at, waiting_since, spent, reserved
              FROM participants WHERE id = ?)",
           id)
      .next(person.study, person.state, person.exit, person.done, person.warnings, person.voids_in_a_row,
            person.active_at, person.waiting_since, person.spent, person.reserved);
  return person;
}

void save_participant(Transaction& db, const Participant& person) {
  db.execute(R"(UPDATE participants SET state = ?, exit = ?, done = ?, warnings = ?, voids_in_a_row = ?, active_at = ?,
                waiting_since = ?, spent = ?, reserved = ? WHERE id = ?)",
             person.state, person.exit, person.done, person.warnings, person.voids_in_a_row, person.active_at,
             person.waiting_since, person.spent, person.reserved, person.id);
}

Answers load_attributes(Transaction& db, std::int64_t participant) {
  Answers answers;
  Rows rows = db.query("SELECT name, level FROM attributes WHERE participant_id = ?", participant);
  for (std::string name, level; rows.next(name, level);) answers[name] = level;
  return answers;
}

}  // namespace hustings::storage
