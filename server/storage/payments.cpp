#include "server/storage/payments.hpp"

#include "server/storage/sql.hpp"

namespace hustings::storage {
namespace {

std::map<std::string, Submission> most_telling(Rows rows) {
  std::map<std::string, Submission> all;
  for (Submission s; rows.next(s.id, s.participant, s.status, s.code);) {
    const auto [entry, first] = all.try_emplace(s.participant, s);
    if (first) continue;
    Submission& kept = entry->second;
    const bool has_second = kept.has_second || std::max(s.status, kept.status) == SubmissionStatus::awaiting_review;
    if (s.status < kept.status) kept = s;
    kept.has_second = has_second;
  }
  return all;
}

}  // namespace

std::optional<SubmissionStatus> stored_status(Transaction& db, const std::string& study, const Submission& submission) {
  return db.value<std::optional<SubmissionStatus>>(
      "SELECT status FROM submissions WHERE study_id = ? AND recruitment_id = ? AND id = ?", study,
      submission.participant, submission.id);
}

void save_submission(Transaction& db, const std::string& study, const Submission& submission) {
  db.execute(R"(INSERT INTO submissions VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET status = ?4, code = ?5
                WHERE status != ?4 OR code != ?5)",
             study, submission.participant, submission.id, submission.status, submission.code);
}

std::map<std::string, Submission> load_submissions(Transaction& db, const std::string& study) {
  return most_telling(db.query("SELECT id, recruitment_id, status, code FROM submissions WHERE study_id = ?", study));
}

std::optional<Submission> find_submission(Transaction& db, const std::string& study,
                                          const std::string& recruitment_id) {
  const auto found = most_telling(
      db.query("SELECT id, recruitment_id, status, code FROM submissions WHERE study_id = ? AND recruitment_id = ?",
               study, recruitment_id));
  return found.empty() ? std::nullopt : std::optional(found.begin()->second);
}

void save_platform_levels(Transaction& db, std::int64_t participant, const Answers& levels) {
  db.execute("INSERT OR REPLACE INTO platform_levels VALUES (?, ?)", participant, levels);
}

void for_each_platform_levels(Transaction& db, const std::string& study,
                              const std::function<void(const TwoAccounts&)>& visit) {
  Rows rows = db.query(R"(SELECT pseudonym, recruitment_id, p.levels, t.levels FROM participants p
                          JOIN platform_levels t ON t.participant_id = id JOIN arrivals a ON a.participant_id = id
                          WHERE p.study_id = ? ORDER BY id)",
                       study);
  for (TwoAccounts row; rows.next(row.pseudonym, row.recruitment_id, row.ours, row.theirs);) visit(row);
}

std::int64_t add_pay_list(Transaction& db, const std::string& study, ListKind kind, const std::string& author,
                          const std::vector<PayLine>& lines) {
  const auto id = db.insert("INSERT INTO pay_lists VALUES (NULL, ?, ?, ?, ?)", study, kind, author, now());
  for (const PayLine& line : lines) {
    db.execute("INSERT INTO pay_lines VALUES (?, ?, ?, ?, ?)", id, line.participant, line.recruitment_id, line.reward,
               line.bonus);
  }
  return id;
}

std::vector<PayList> pay_lists(Transaction& db, const std::string& study) {
  Rows rows = db.query(R"(SELECT id, kind, author, created_at, count(*), sum(reward + bonus) FROM pay_lists
                          JOIN pay_lines ON list_id = id WHERE study_id = ? GROUP BY id ORDER BY id DESC)",
                       study);
  std::vector<PayList> lists;
  for (PayList l; rows.next(l.id, l.kind, l.author, l.created_at, l.people, l.amount);) lists.push_back(l);
  return lists;
}

std::vector<PayLine> pay_lines(Transaction& db, std::int64_t list) {
  Rows rows = db.query(
      "SELECT participant_id, recruitment_id, reward, bonus FROM pay_lines WHERE list_id = ? ORDER BY participant_id",
      list);
  std::vector<PayLine> lines;
  for (PayLine line; rows.next(line.participant, line.recruitment_id, line.reward, line.bonus);) lines.push_back(line);
  return lines;
}

void remove_pay_list(Transaction& db, std::int64_t list) { db.execute("DELETE FROM pay_lists WHERE id = ?", list); }

std::map<std::int64_t, Listed> load_listed(Transaction& db, const std::string& study) {
  Rows rows = db.query(R"(SELECT participant_id, max(kind = 'approve'), sum(reward * (kind = 'bonus')), sum(bonus)
                          FROM pay_lists JOIN pay_lines ON list_id = id WHERE study_id = ? GROUP BY participant_id)",
                       study);
  std::map<std::int64_t, Listed> all;
  std::int64_t participant = 0;
  for (Listed listed; rows.next(participant, listed.approval, listed.reward, listed.bonus);) all[participant] = listed;
  return all;
}

}  // namespace hustings::storage
