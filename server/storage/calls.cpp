#include "server/storage/calls.hpp"

#include "server/storage/sql.hpp"

namespace hustings::storage {

std::int64_t begin_call(Transaction& db, const ReplyKey& key, const Model& model, const Hold& hold) {
  return db.insert(R"(INSERT INTO calls (conversation_id, turn, side, started_at, cost, max_tokens, model, parameters)
                      VALUES (?, ?, ?, ?, ?, ?, ?, ?))",
                   key.conversation, key.turn, key.side, now(), hold.amount,
                   hold.max_tokens ? hold.max_tokens : model.settings.max_tokens, model.settings.model,
                   model.settings.parameters);
}

void end_call(Transaction& db, std::int64_t id, const llm::Completion& completion, Money cost) {
  const auto& [queue, first_token, total] = completion.timing;
  const auto& failure = completion.failure;
  db.execute(
      R"(UPDATE calls SET cost = ?, outcome = ?, failure = ?, http_status = ?, finish_reason = ?, input_tokens = ?,
                output_tokens = ?, reasoning_tokens = ?, queue_ms = ?, first_token_ms = ?, total_ms = ?, served_by = ?,
                reasoning = ? WHERE id = ?)",
      cost, std::string(name_of(completion.outcome)),
      failure ? std::optional(std::string(name_of(failure->kind))) : std::nullopt,
      failure ? std::optional(failure->http_status) : std::nullopt, completion.finish_reason,
      completion.usage.input_tokens, completion.usage.output_tokens, completion.usage.reasoning_tokens, queue.count(),
      first_token ? std::optional(first_token->count()) : std::nullopt, total.count(), completion.served_by,
      completion.reasoning, id);
}

void charge_model(Transaction& db, const std::string& study, const std::string& model, Money amount) {
  db.execute("INSERT INTO model_spending VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET spent = spent + ?3", study,
             model, amount);
}

Money spent_on_model(Transaction& db, const std::string& study, const std::string& model) {
  return db.value("SELECT spent FROM model_spending WHERE study_id = ? AND model = ?", study, model);
}

Money spent_on_study(Transaction& db, const std::string& study) {
  return db.value("SELECT sum(spent) FROM model_spending WHERE study_id = ?", study);
}

void release_idle_allowances(Transaction& db, const std::string& study, Time since) {
  db.execute("UPDATE participants SET reserved = 0 WHERE study_id = ? AND reserved > 0 AND active_at < ?", study,
             since);
}

Money committed_by_study(Transaction& db, const std::string& study) {
  return spent_on_study(db, study) +
         db.value("SELECT sum(reserved - spent) FROM participants WHERE study_id = ? AND reserved > spent", study);
}

}  // namespace hustings::storage
