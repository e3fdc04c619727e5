#include "server/storage/judgments.hpp"

#include "server/storage/sql.hpp"

namespace hustings::storage {
namespace {

// `ended` gives a judgment's id (or 0), the conversation's and the participant's.
void for_each_result(Transaction& db, Rows ended, const OnResult& visit) {
  Result result;
  std::int64_t conversation = 0;
  std::int64_t participant = 0;
  while (ended.next(result.judgment, conversation, participant, result.conversation)) {
    db.query("SELECT pseudonym, run, left_out, signals != 0 AND review IS NULL, levels FROM participants WHERE id = ?",
             participant)
        .next(result.participant, result.run, result.left_out, result.awaits_review, result.levels);
    Rows both = db.query(R"(SELECT model, failed, self_named, reported, length, headers, lists, bold FROM sides
                            WHERE conversation_id = ? ORDER BY side)",
                         conversation);
    for (auto& [model, failed, self_named, reported, style] : result.sides) {
      both.next(model, failed, self_named, reported, style.length, style.headers, style.lists, style.bold);
    }
    result.choices.clear();
    Rows votes = db.query("SELECT axis, choice FROM votes WHERE judgment_id = ?", result.judgment);
    for (std::pair<std::string, Choice> vote; votes.next(vote.first, vote.second);) result.choices.push_back(vote);
    visit(result);
  }
}

}  // namespace

void add_judgment(Transaction& db, const Conversation& conversation, const std::optional<std::string>& layout) {
  const auto id = db.insert(
      "INSERT INTO judgments (conversation_id, participant_id, study_id, layout, judged_at) VALUES (?, ?, ?, ?, ?)",
      conversation.id, conversation.participant, conversation.study, layout, now());
  for (const auto& [axis, choice] : conversation.choices)
    db.execute("INSERT INTO votes VALUES (?, ?, ?)", id, axis, choice);
  db.execute("UPDATE conversations SET attention_answer = ? WHERE id = ?", conversation.attention_answer,
             conversation.id);
}

std::int64_t count_judgments(Transaction& db, const std::string& study) {
  return db.value(R"(SELECT count(*) FROM judgments j JOIN participants p ON p.id = participant_id
                     WHERE j.study_id = ? AND run = 'main')",
                  study);
}

void for_each_judgment(Transaction& db, const std::string& study, std::int64_t after, const OnResult& visit) {
  for_each_result(db,
                  db.query(R"(SELECT j.id, c.id, j.participant_id, public_id
                                  FROM judgments j JOIN conversations c ON c.id = conversation_id
                                  WHERE j.study_id = ? AND j.id > ? ORDER BY j.id)",
                           study, after),
                  visit);
}

void for_each_void(Transaction& db, const std::string& study, const OnResult& visit) {
  for_each_result(db,
                  db.query(R"(SELECT 0, id, participant_id, public_id FROM conversations
                                  WHERE study_id = ? AND state = 'void' ORDER BY id)",
                           study),
                  visit);
}

void add_imported_vote(Transaction& db, const std::string& study, const ImportedVote& vote) {
  db.execute("INSERT INTO imported_votes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", study, vote.models[0], vote.models[1],
             vote.axis, vote.choice, vote.count, vote.participant, vote.levels);
}

void for_each_imported_vote(Transaction& db, const std::string& study,
                            const std::function<void(const ImportedVote&)>& visit) {
  Rows rows = db.query(
      "SELECT model_a, model_b, axis, choice, count, participant, levels FROM imported_votes WHERE study_id = ?",
      study);
  ImportedVote vote;
  while (rows.next(vote.models[0], vote.models[1], vote.axis, vote.choice, vote.count, vote.participant, vote.levels)) {
    visit(vote);
  }
}

}  // namespace hustings::storage
