#pragma once

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

namespace hustings::rating {

// The threads of one fit. They start in the constructor, and so inherit the caller's priority.
class Workers {
 public:
  // `threads` counts the caller; 0 means one for each core.
  explicit Workers(int threads, std::stop_token stop = {});
  ~Workers();

  // Runs task(0) to task(count - 1) and waits for them. A task may call for_each itself.
  // If tasks throw, the rest are skipped and the exception of the lowest-numbered one is thrown here.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& task);

  // Throws Stopped once a stop has been requested.
  void check_stop() const;

 private:
  struct Job;
  bool run_one(std::unique_lock<std::mutex>& lock, std::size_t first_job);

  std::stop_token stop_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Job*> jobs_;  // Oldest first.
  std::size_t jobs_made_ = 0;
  bool closing_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace hustings::rating
