#include "server/storage/served_names.hpp"

#include "server/storage/sql.hpp"

namespace hustings::storage {

std::vector<ServedName> served_names(Transaction& db, const std::string& study) {
  Rows rows = db.query(R"(SELECT model, served_by, judgments, first_conversation, judgments_since FROM served_names
                          WHERE study_id = ? ORDER BY first_conversation)",
                       study);
  std::vector<ServedName> names;
  for (ServedName name;
       rows.next(name.model, name.served_by, name.judgments, name.first_conversation, name.judgments_since);)
    names.push_back(name);
  return names;
}

bool note_row_announced(Transaction& db, const std::string& study, const std::string& row) {
  return db.change("INSERT OR IGNORE INTO announced_rows VALUES (?, ?)", study, row) > 0;
}

}  // namespace hustings::storage
