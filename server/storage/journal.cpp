#include "server/storage/journal.hpp"

#include <algorithm>
#include <fstream>
#include <map>

#include <nlohmann/json.hpp>

#include "server/storage/audit.hpp"
#include "server/storage/erasures.hpp"
#include "server/storage/participants.hpp"
#include "server/storage/sql.hpp"
#include "server/support/json.hpp"
#include "server/support/secrets.hpp"

namespace hustings::storage {
namespace {

void apply_accounts(Transaction& db) {
  const auto changed = db.column<std::string>(R"(SELECT j.key FROM journal j LEFT JOIN account_facts f USING (key)
                                                 WHERE j.kind = 'account' AND j.value IS NOT f.value)");
  for (const std::string& name : changed) {
    db.execute(R"(INSERT INTO accounts
                  SELECT value ->> 'name', value ->> 'role', value ->> 'password_hash', value ->> 'disabled', NULL,
                         value ->> 'code_secret', 0
                  FROM journal WHERE kind = 'account' AND key = ? ON CONFLICT DO UPDATE
                  SET role = excluded.role, password_hash = excluded.password_hash, disabled = excluded.disabled,
                      code_secret = excluded.code_secret)",
               name);
    db.execute("DELETE FROM sessions WHERE account = ?", name);
    db.execute("DELETE FROM sign_in_links WHERE account = ?", name);
  }
}

// Even a revoked one is put back for a moment, so that its number, which a ticket may hold, is not given out again.
void apply_invitations(Transaction& db) {
  const auto missing = db.column<std::string>(R"(SELECT key FROM journal WHERE kind = 'invitation'
      AND key NOT IN (SELECT hash FROM invitations) AND value ->> 'study' IN (SELECT id FROM studies)
      ORDER BY value ->> 'id')");
  for (const std::string& hash : missing) {
    db.execute(R"(INSERT INTO invitations
        SELECT iif(value ->> 'id' IN (SELECT id FROM invitations), NULL, value ->> 'id'), value ->> 'study', key,
               value ->> 'run', value ->> 'label', value ->> 'created_at'
        FROM journal WHERE kind = 'invitation' AND key = ?)",
               hash);
  }
}

// An invitation that was used after the backup goes too, since the database does not have the person who used it.
void apply_revoked_access(Transaction& db) {
  db.execute(R"(DELETE FROM invitations WHERE NOT EXISTS (SELECT 1 FROM arrivals WHERE invitation_id = invitations.id)
                AND (hash IN (SELECT value ->> 'invitation' FROM journal WHERE kind = 'join')
                     OR hash IN (SELECT key FROM journal WHERE kind = 'revocation')
                     OR created_at <= (SELECT value ->> 'revoked_at' FROM journal
                                       WHERE kind = 'revocation' AND key = study_id || ' ' || id)))");
  db.execute(R"(UPDATE studies SET published = 0
                WHERE id IN (SELECT key FROM journal WHERE kind = 'publication' AND NOT value ->> 'published'))");
}

void apply_payments(Transaction& db) {
  db.execute(R"(UPDATE participants SET pay_decision = value ->> 'decision', extra_bonus = value ->> 'extra_bonus'
                FROM journal WHERE kind = 'pay_decision' AND key = pseudonym)");
  db.execute(
      "DELETE FROM pay_lists WHERE key IN (SELECT key FROM journal WHERE kind = 'pay_list' AND value ->> 'discarded')");
  const auto missing = db.column<std::string>(R"(SELECT key FROM journal WHERE kind = 'pay_list'
      AND key NOT IN (SELECT key FROM pay_lists) AND value ->> 'discarded' IS NULL ORDER BY value ->> 'created_at')");
  for (const std::string& key : missing) {
    // A list keeps its number if that is free.
    const auto id = db.insert(R"(INSERT INTO pay_lists
        SELECT iif(value ->> 'id' IN (SELECT id FROM pay_lists), NULL, value ->> 'id'), key, value ->> 'study',
               value ->> 'kind', value ->> 'currency', value ->> 'entry', value ->> 'already_paid', value ->> 'author',
               value ->> 'created_at' FROM journal WHERE kind = 'pay_list' AND key = ?)",
                              key);
    db.execute(R"(INSERT INTO pay_lines SELECT ?, l.value ->> 0, l.value ->> 1, l.value ->> 2, l.value ->> 3
                  FROM journal j, json_each(j.value, '$.lines') l WHERE kind = 'pay_list' AND j.key = ?)",
               id, key);
  }
}

void apply_audit_entries(Transaction& db) {
  db.execute(R"(INSERT INTO audit_log
                SELECT NULL, value ->> 'at', value ->> 'actor', value ->> 'action', value ->> 'study',
                       value ->> 'subject', value ->> 'detail'
                FROM journal WHERE kind = 'audit' AND key NOT IN (SELECT key FROM audit_facts) ORDER BY value ->> 'at')");
}

int apply_erasures(Transaction& db) {
  const auto people = db.column(
      "SELECT id FROM journal JOIN participants ON pseudonym = key WHERE kind = 'erasure' AND NOT erased ORDER BY at");
  for (const auto id : people) {
    const Participant person = load_participant(db, id);
    Time erased_at = 0;
    bool withdrawn = false;
    db.query("SELECT value ->> 'erased_at', value ->> 'withdrawn' FROM journal WHERE kind = 'erasure' AND key = ?",
             person.pseudonym)
        .next(erased_at, withdrawn);
    erase_participant(db, person, erased_at, withdrawn);
    audit(db, {by_server, "erased_again", person.study, person.pseudonym, "from the journal"});
  }
  return static_cast<int>(people.size());
}

}  // namespace

std::int64_t journal_origin(Transaction& db) { return db.value("SELECT origin FROM journal_origin"); }

JournalLines read_journal_file(const std::filesystem::path& file, std::int64_t origin) {
  JournalLines lines;
  if (!exists(file)) return lines;
  std::ifstream in(file);
  for (std::string text; std::getline(in, text);) {
    if (text.find_first_not_of(" \r") == std::string::npos) continue;
    try {
      const Json line = Json::parse(text);
      JournalEntry entry{line.at("kind"), line.at("key"), line.at("at"), line.at("value").dump()};
      if (line.at("origin") == origin) lines.entries.push_back(std::move(entry));
    } catch (const Json::exception&) {
      ++lines.unreadable;
    }
  }
  if (!in.eof()) throw std::filesystem::filesystem_error("cannot read", file, {errno, std::generic_category()});
  return lines;
}

std::vector<JournalEntry> journal_entries(Transaction& db) {
  Rows rows = db.query("SELECT kind, key, at, value FROM journal");
  std::vector<JournalEntry> all;
  for (JournalEntry e; rows.next(e.kind, e.key, e.at, e.value);) all.push_back(e);
  return all;
}

bool has_written_journal(Transaction& db) {
  return db.value<bool>("SELECT EXISTS (SELECT 1 FROM journal WHERE written)");
}

void mark_as_backup(const std::filesystem::path& copy) {
  Transaction(copy, SQLite::OPEN_READWRITE).execute("PRAGMA application_id = 0x4842414B");  // "HBAK"
}

bool is_marked_as_backup(Transaction& db) { return db.value("PRAGMA application_id") != 0; }

void unmark_as_backup(Transaction& db) { db.execute("PRAGMA application_id = 0"); }

JournalEntry erasure_entry(const std::string& pseudonym, Time erased_at, bool withdrawn) {
  return {"erasure", pseudonym, erased_at, Json{{"erased_at", erased_at}, {"withdrawn", withdrawn ? 1 : 0}}.dump()};
}

bool reaches_last_backup(Transaction& db, std::span<const JournalEntry> entries) {
  const auto key = db.value<std::string>(R"(SELECT key FROM audit_facts JOIN audit_log USING (id)
                                            WHERE action = 'backup_made' ORDER BY at DESC LIMIT 1)");
  return std::ranges::any_of(entries, [&](const JournalEntry& e) { return e.kind == "audit" && e.key == key; });
}

bool merge_journal(Transaction& db, std::span<const JournalEntry> entries) {
  int taken = 0;
  for (const JournalEntry& e : entries) {
    taken += db.change(R"(INSERT INTO journal VALUES (?1, ?2, ?3, ?4, 0)
                          ON CONFLICT DO UPDATE SET at = ?3, value = ?4, written = 0 WHERE at < ?3)",
                       e.kind, e.key, e.at, e.value);
  }
  return taken > 0;
}

bool square_journal_with_file(Transaction& db, std::span<const JournalEntry> in_file) {
  std::map<std::pair<std::string_view, std::string_view>, Time> latest;
  for (const JournalEntry& e : in_file) {
    Time& at = latest[{e.kind, e.key}];
    at = std::max(at, e.at);
  }
  std::vector<std::int64_t> mistaken;
  bool lacks_written = false;
  {
    Rows rows = db.query("SELECT rowid, kind, key, at, written FROM journal");
    std::int64_t row = 0;
    bool written = false;
    for (JournalEntry e; rows.next(row, e.kind, e.key, e.at, written);) {
      const auto found = latest.find({e.kind, e.key});
      const bool is_there = found != latest.end() && found->second >= e.at;
      if (is_there != written) mistaken.push_back(row);
      lacks_written |= written && !is_there;
    }
  }
  for (const auto row : mistaken) db.execute("UPDATE journal SET written = NOT written WHERE rowid = ?", row);
  return lacks_written;
}

int apply_journal(Transaction& db) {
  apply_accounts(db);
  apply_invitations(db);
  apply_revoked_access(db);
  apply_payments(db);
  apply_audit_entries(db);
  return apply_erasures(db);
}

Time journal_end(Transaction& db) { return db.value("SELECT coalesce(max(at), 0) FROM journal WHERE kind != 'gap'"); }

void note_journal_gap(Transaction& db, Time since) {
  db.execute("INSERT INTO new_facts VALUES ('gap', ?, json_object('since', ?))", random_hex(8), since);
}

std::optional<Time> unsettled_gap(Transaction& db, const std::string& study) {
  return db.value<std::optional<Time>>(R"(SELECT min(value ->> 'since') FROM journal gap WHERE kind = 'gap'
      AND at >= (SELECT created_at FROM studies WHERE id = ?1)
      AND NOT EXISTS (SELECT 1 FROM journal WHERE kind = 'settlement' AND key = ?1 || ' ' || gap.key))",
                                       study);
}

void settle_gaps(Transaction& db, const std::string& study) {
  db.execute("INSERT INTO new_facts SELECT 'settlement', ? || ' ' || key, '{}' FROM journal WHERE kind = 'gap'", study);
}

}  // namespace hustings::storage
