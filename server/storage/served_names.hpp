#pragma once

#include "server/domain/lineup.hpp"
#include "server/storage/database.hpp"

namespace hustings::storage {

// In the order of their first conversations.
std::vector<ServedName> served_names(Transaction&, const std::string& study);

inline Lineup load_lineup(Transaction& db, const Study& study) { return {study, served_names(db, study.id)}; }

// Notes that admins have been told of a row of the boards. False if they already had been.
bool note_row_announced(Transaction&, const std::string& study, const std::string& row);

}  // namespace hustings::storage
