#include "server/storage/reports.hpp"

#include "server/storage/sql.hpp"

namespace hustings::storage {

void save_report(Transaction& db, std::int64_t conversation, const Report& report) {
  db.execute(
      R"(INSERT INTO reports VALUES (NULL, ?1, ?2, ?3, ?4, 0, ?5) ON CONFLICT DO UPDATE SET reason = ?3, skipped = ?4,
                  handled = handled AND ?5 IN ('', note), note = iif(?5 = '', note, ?5))",
      conversation, now(), report.reason, report.skip, report.note);
  for (const int side : sides) {
    if (report.about[side])
      db.execute("UPDATE sides SET reported = 1 WHERE conversation_id = ? AND side = ?", conversation, side);
  }
}

std::vector<ReportEntry> list_reports(Transaction& db, const std::string& study,
                                      std::optional<std::int64_t> participant) {
  Rows rows =
      db.query(R"(SELECT c.id, r.id, at, pseudonym, public_id, run, reason, note, skipped, c.state = 'judged', handled
                          FROM reports r CROSS JOIN conversations c ON c.id = conversation_id JOIN participants p ON p.id = participant_id
                          WHERE c.study_id = ?1 AND (?2 IS NULL OR p.id = ?2) ORDER BY r.id DESC)",
               study, participant);
  std::vector<ReportEntry> all;
  std::int64_t conversation = 0;
  for (ReportEntry r; rows.next(conversation, r.id, r.at, r.participant, r.conversation, r.run, r.reason, r.note,
                                r.skipped, r.judged, r.handled);) {
    r.models = db.column<std::string>("SELECT model FROM sides WHERE conversation_id = ? AND reported ORDER BY side",
                                      conversation);
    all.push_back(r);
  }
  return all;
}

bool set_report_handled(Transaction& db, const std::string& study, std::int64_t id, bool handled) {
  return db.change(R"(UPDATE reports SET handled = ? WHERE id = ?
                      AND (SELECT study_id FROM conversations c WHERE c.id = conversation_id) = ?)",
                   handled, id, study) > 0;
}

}  // namespace hustings::storage
