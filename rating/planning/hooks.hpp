#pragma once

#include <functional>
#include <mutex>
#include <stop_token>

namespace hustings::rating::planning {

struct Hooks {
  // The share done of one stage. In a search each budget is a stage, and `budget` names it; elsewhere it is 0.
  // Called from any of the threads, one call at a time.
  std::function<void(double done, int budget)> progress;
  std::stop_token stop;  // Makes the work throw Stopped.
  int threads = 0;       // 0 is one for each core. No result depends on it.
};

// Counts one stage's work as threads finish parts of it.
class Meter {
 public:
  Meter(const Hooks& hooks, double total, int budget = 0) : hooks_(hooks), total_(total), budget_(budget) {}

  void add(double work) {
    if (!hooks_.progress) return;
    const std::lock_guard lock(mutex_);
    done_ += work;
    hooks_.progress(done_ < total_ ? done_ / total_ : 1, budget_);
  }

 private:
  const Hooks& hooks_;
  double total_;
  int budget_;
  double done_ = 0;
  std::mutex mutex_;
};

}  // namespace hustings::rating::planning
