#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <type_traits>
#include <vector>

namespace hustings::storage {

// What the other headers of this folder take. Only they can look inside.
class Transaction;

// One SQLite file: one writer at a time, and any number of readers, on any threads. A transaction that throws is
// rolled back. A full disk or a busy file becomes a Refusal of the kind `unavailable`.
class Database {
 public:
  enum class IfAbsent { create, refuse };

  // Opens the file in `folder` and applies any migrations that it lacks. Throws InputError.
  Database(const std::filesystem::path& folder, IfAbsent if_absent);
  ~Database();

  // What `work` did is on disk when this returns.
  template <class Work>
  auto write(const Work& work) {
    return with_result(&Database::run_write, work);
  }

  // `work` sees one moment throughout, and holds up no writer.
  template <class Work>
  auto read(const Work& work) {
    return with_result(&Database::run_read, work);
  }

 private:
  using Steps = std::function<void(Transaction&)>;

  template <class Work>
  auto with_result(void (Database::*run)(const Steps&), const Work& work) {
    using Result = std::invoke_result_t<Work, Transaction&>;
    if constexpr (std::is_void_v<Result>) {
      (this->*run)(work);
    } else {
      std::optional<Result> result;
      (this->*run)([&](Transaction& transaction) { result.emplace(work(transaction)); });
      return std::move(*result);
    }
  }

  void run_write(const Steps& steps);
  void run_read(const Steps& steps);

  std::filesystem::path file_;
  std::mutex writer_mutex_;
  std::unique_ptr<Transaction> writer_;
  std::mutex readers_mutex_;
  std::vector<std::unique_ptr<Transaction>> idle_readers_;
};

}  // namespace hustings::storage
