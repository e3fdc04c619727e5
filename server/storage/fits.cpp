#include "server/storage/fits.hpp"

#include "server/storage/sql.hpp"

namespace hustings::storage {
namespace {

std::string stored_name(const BoardKey& key) { return std::string(key.in_public ? "public " : "") + word(key.board); }

}  // namespace

std::optional<FitStamp> find_fit(Transaction& db, const BoardKey& key) {
  FitStamp stamp;
  const bool found = db.query("SELECT input_hash, cold, fitted_at FROM fits WHERE study_id = ? AND board = ?",
                              key.study, stored_name(key))
                         .next(stamp.input_hash, stamp.cold, stamp.fitted_at);
  return found ? std::optional(stamp) : std::nullopt;
}

std::string load_fit_result(Transaction& db, const BoardKey& key) {
  return db.value<std::string>("SELECT result FROM fits WHERE study_id = ? AND board = ?", key.study, stored_name(key));
}

void save_fit(Transaction& db, const BoardKey& key, const FitStamp& stamp, const std::string& settings,
              const std::string& result) {
  db.execute("INSERT OR REPLACE INTO fits VALUES (?, ?, ?, ?, ?, ?, ?)", key.study, stored_name(key), stamp.input_hash,
             stamp.cold, stamp.fitted_at, settings, result);
}

std::map<std::string, std::string> load_draws(Transaction& db, const BoardKey& key) {
  std::map<std::string, std::string> draws;
  Rows rows = db.query("SELECT axis, bytes FROM draws WHERE study_id = ? AND board = ?", key.study, stored_name(key));
  for (std::string axis, bytes; rows.next(axis, bytes);) draws[axis].swap(bytes);
  return draws;
}

void save_draws(Transaction& db, const BoardKey& key, const std::string& axis, const std::string& bytes) {
  db.execute("INSERT OR REPLACE INTO draws VALUES (?, ?, ?, ?)", key.study, stored_name(key), axis, Blob{bytes});
}

}  // namespace hustings::storage
