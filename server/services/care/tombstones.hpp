// A list of erasures that is kept beside the database, so that restoring an older one does not undo them.
#pragma once

#include <filesystem>

#include "server/storage/erasures.hpp"

namespace hustings::services {

inline constexpr const char* tombstones_name = "tombstones.csv";

// Throws InputError.
std::vector<storage::Tombstone> read_tombstones(const std::filesystem::path& file);

// Adds to the folder's list, and returns the whole of it. It is on disk when this returns.
std::vector<storage::Tombstone> add_tombstones(const std::filesystem::path& folder,
                                               std::vector<storage::Tombstone> more);

// Erases those of them whom the database still has, and says how many they were.
int apply_tombstones(storage::Transaction& db, const std::vector<storage::Tombstone>& tombstones);

}  // namespace hustings::services
