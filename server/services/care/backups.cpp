#include "server/services/care/backups.hpp"

#include <algorithm>

#include "server/domain/input_error.hpp"
#include "server/services/care/eraser.hpp"
#include "server/services/care/tombstones.hpp"
#include "server/storage/accounts.hpp"
#include "server/storage/audit.hpp"
#include "server/storage/calls.hpp"
#include "server/support/files.hpp"

namespace hustings::services {
namespace {

namespace fs = std::filesystem;

fs::path backups_of(const Database& database) { return database.file().parent_path() / "backups"; }

// Fit for a file's name on any system.
std::string time_stamp() {
  std::string text = iso_time(now());
  std::erase_if(text, [](char c) { return c == ':' || c == '.'; });
  return text;
}

Backup describe(const fs::path& file) {
  const auto written = std::chrono::file_clock::to_sys(last_write_time(file)).time_since_epoch();
  return {file, file_size(file), std::chrono::duration_cast<std::chrono::milliseconds>(written).count()};
}

// What has happened in the world since the backup, and no restore can take back.
struct Since {
  std::vector<storage::Tombstone> tombstones;
  std::vector<storage::Spent> spending;
  std::vector<storage::AuditEntry> copies;
};

Since gather(const fs::path& folder, const std::vector<std::string>& files) {
  Since since;
  try {
    Database(folder, Database::IfAbsent::refuse).read([&](Transaction& db) {
      since.tombstones = storage::all_tombstones(db);
      since.spending = storage::all_spending(db);
      for (const char* action : {"exported", "backup_made"})
        std::ranges::copy(storage::entries_of(db, action), std::back_inserter(since.copies));
    });
  } catch (const std::exception&) {
    // A database that is lost or damaged is the usual reason to restore.
  }
  for (const auto& file : files) std::ranges::copy(read_tombstones(file), std::back_inserter(since.tombstones));
  since.tombstones = add_tombstones(folder, since.tombstones);
  return since;
}

// What was true when the backup was made may no longer be.
void make_safe(Transaction& db, Restored& restored) {
  for (const auto& account : storage::list_accounts(db)) {
    storage::remove_sessions(db, account.name);
    storage::remove_sign_in_link(db, account.name);
  }
  for (const auto& id : storage::study_ids(db)) {
    auto record = storage::find_study(db, id).value();
    if (record.state == StudyState::open || record.piloting) restored.paused.push_back(id);
    if (record.state == StudyState::open) record.state = StudyState::paused;
    record.piloting = false;
    storage::save_study(db, record);
  }
}

Restored restore_into(const fs::path& backup, const fs::path& folder, const fs::path& workshop,
                      const std::vector<std::string>& files) {
  const Since since = gather(folder, files);
  const fs::path target = folder / storage::database_name;
  Restored restored;
  if (exists(target)) restored.replaced = folder / "backups" / ("replaced-" + time_stamp() + ".db");
  create_directories(workshop);
  storage::copy_database(backup, workshop / storage::database_name);
  {
    Database database(workshop, Database::IfAbsent::refuse);
    database.write([&](Transaction& db) {
      restored.erased_again = apply_tombstones(db, since.tombstones);
      for (const auto& spent : since.spending) storage::raise_spending_to(db, spent);
      for (const auto& entry : since.copies) storage::add_past_entry(db, entry);
      make_safe(db, restored);
      if (!restored.replaced.empty())
        storage::audit(db, {storage::by_command, "backup_made", {}, restored.replaced.filename()});
      storage::audit(db, {storage::by_command, "restored", {}, backup.filename()});
    });
    Catalog catalog;
    Eraser(database, catalog).scrub(true);
    database.empty_wal();
  }
  if (!restored.replaced.empty()) create_directories(restored.replaced.parent_path());
  // A WAL that was left beside the new file would be played into it.
  for (const char* ending : {"-wal", "-shm", ""}) {
    const auto old = fs::path(target) += ending;
    if (exists(old)) restored.replaced.empty() ? void(remove(old)) : rename(old, fs::path(restored.replaced) += ending);
  }
  replace_file(target, [&](const fs::path& draft) { rename(workshop / storage::database_name, draft); });
  return restored;
}

}  // namespace

Backup back_up(Database& database, const std::string& actor, fs::path target) {
  try {
    if (target.empty()) create_directories(target = backups_of(database));
    if (is_directory(target)) target /= "hustings-" + time_stamp() + ".db";
    if (exists(target)) throw InputError(target.string() + ": the file exists already; name another");
    replace_file(target, [&](const fs::path& draft) {
      // First, so that the backup knows of itself.
      database.write([&](Transaction& db) { storage::audit(db, {actor, "backup_made", {}, target.filename()}); });
      storage::copy_database(database.file(), draft);
    });
    return describe(target);
  } catch (const fs::filesystem_error& error) {
    throw InputError(target.string() + ": " + error.code().message());
  }
}

std::vector<Backup> list_backups(const Database& database) {
  std::vector<Backup> all;
  std::error_code none_yet;
  for (const auto& entry : fs::directory_iterator(backups_of(database), none_yet)) {
    if (entry.is_regular_file() && entry.path().extension() == ".db") all.push_back(describe(entry.path()));
  }
  std::ranges::sort(all, std::greater(), &Backup::created_at);
  return all;
}

Restored restore(const fs::path& backup, const fs::path& folder, const std::vector<std::string>& tombstone_files) {
  const fs::path workshop = folder / "restoring";
  std::error_code ignored;
  remove_all(workshop, ignored);
  try {
    Restored restored = restore_into(backup, folder, workshop, tombstone_files);
    remove_all(workshop);
    return restored;
  } catch (...) {
    remove_all(workshop, ignored);
    throw;
  }
}

}  // namespace hustings::services
