#include "server/storage/data_folder.hpp"

#include <memory>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/domain/input_error.hpp"

namespace hustings::storage {
namespace {

struct FolderLock {
  explicit FolderLock(std::filesystem::path path)
      : folder(std::move(path)),
        descriptor(open(folder.c_str(), O_RDONLY | O_CLOEXEC)),
        held(flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {}
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() { close(descriptor); }

  std::filesystem::path folder;
  int descriptor;
  bool held;
};

std::unique_ptr<FolderLock> claim;  // Set once, before any other thread starts.

}  // namespace

void make_data_folder(const std::filesystem::path& folder) {
  std::error_code error;
  if (create_directories(folder, error)) permissions(folder, std::filesystem::perms::owner_all, error);
  if (error) throw InputError(fmt::format("{}: {}", folder.string(), error.message()));
}

void keep_to_owner(const std::filesystem::path& database) {
  using std::filesystem::perms;
  // Not by opening it, since closing would drop the locks that SQLite holds. SQLite reports any failure.
  mknod(database.c_str(), S_IFREG | S_IRUSR | S_IWUSR, 0);
  std::error_code absent;
  // SQLite gives the other two the first's permissions, unless they are there already.
  for (const char* ending : {"", "-wal", "-shm"})
    permissions(database.string() + ending, perms::group_all | perms::others_all, std::filesystem::perm_options::remove,
                absent);
}

void claim_folder(const std::filesystem::path& folder) {
  make_data_folder(folder);
  auto lock = std::make_unique<FolderLock>(folder);
  if (!lock->held) throw InputError(folder.string() + ": another server is using this folder; stop it first");
  claim = std::move(lock);
}

bool with_folder_alone(const std::filesystem::path& folder, const std::function<void()>& work) {
  const FolderLock lock(folder);
  if (!lock.held && !(claim && equivalent(claim->folder, folder))) return false;
  work();
  return true;
}

}  // namespace hustings::storage
