// Putting studies into the database. Everything here throws InputError, and then the transaction changes nothing.
#pragma once

#include "rating/votes.hpp"
#include "server/formats/study/study_file.hpp"
#include "server/storage/database.hpp"

namespace hustings::services {

enum class Installed { created, unchanged, amended };

// A changed file becomes a new version, but if the study has real judgments, only with `amend`.
Installed install_study(storage::Transaction& db, const formats::StudyFile& file, StudyKind kind, bool amend);

// Adds votes that came with no conversations. A real study takes none.
void import_votes(storage::Transaction& db, const std::string& study, const rating::VoteSet& votes);

}  // namespace hustings::services
