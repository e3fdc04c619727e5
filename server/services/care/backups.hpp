// Everything here throws InputError for a path that will not do.
#pragma once

#include <filesystem>
#include <string>

#include "server/storage/database.hpp"
#include "server/support/clock.hpp"

namespace hustings::services {

struct Backup {
  std::filesystem::path file;
  std::uintmax_t bytes = 0;
  Time created_at = 0;
};

// Safe while the server runs. With no target, it goes in the data folder's backups/. It never replaces a file.
Backup back_up(storage::Database& database, const std::string& actor, std::filesystem::path target = {});

// Those in backups/, newest first.
std::vector<Backup> list_backups(const storage::Database& database);

struct Restored {
  int erased_again = 0;
  std::vector<std::string> paused;
  std::filesystem::path replaced;  // Where the folder's old database now is, if it had one.
};

// No server may be using the folder. People who were erased since the backup are erased again before it takes the old
// database's place; they are known from the folder's tombstones, its database, and any further lists.
Restored restore(const std::filesystem::path& backup, const std::filesystem::path& folder,
                 const std::vector<std::string>& tombstone_files);

}  // namespace hustings::services
