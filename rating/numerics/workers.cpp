#include "rating/numerics/workers.hpp"

#include <algorithm>
#include <system_error>

#include "rating/stopped.hpp"

namespace hustings::rating {

struct Workers::Job {
  const std::function<void(std::size_t)>& task;
  std::size_t number;
  std::size_t count;
  std::size_t started = 0;
  std::size_t running = 0;
  std::exception_ptr error;
  std::size_t failed_task = 0;

  bool has_work() const { return started < count && !error; }
};

Workers::Workers(int threads, std::stop_token stop) : stop_(std::move(stop)) {
  constexpr int most_useful = 64;
  const int wanted =
      std::min(threads > 0 ? threads : static_cast<int>(std::thread::hardware_concurrency()), most_useful);
  try {
    for (int i = 1; i < wanted; ++i) {
      threads_.emplace_back([this] {
        std::unique_lock lock(mutex_);
        while (!closing_) {
          if (!run_one(lock, 0)) changed_.wait(lock);
        }
      });
    }
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads give the same result.
  }
}

Workers::~Workers() {
  const std::lock_guard lock(mutex_);
  closing_ = true;
  changed_.notify_all();
}

void Workers::for_each(std::size_t count, const std::function<void(std::size_t)>& task) {
  std::unique_lock lock(mutex_);
  Job job{.task = task, .number = jobs_made_++, .count = count};
  jobs_.push_back(&job);
  changed_.notify_all();
  // While it waits, the caller helps only with newer jobs: an older one's task could outlast this whole job.
  while (job.has_work() || job.running > 0) {
    if (!run_one(lock, job.number)) changed_.wait(lock);
  }
  std::erase(jobs_, &job);
  if (job.error) std::rethrow_exception(job.error);
}

void Workers::check_stop() const {
  if (stop_.stop_requested()) throw Stopped();
}

bool Workers::run_one(std::unique_lock<std::mutex>& lock, std::size_t first_job) {
  const auto found = std::ranges::find_if(jobs_, [&](Job* job) { return job->number >= first_job && job->has_work(); });
  if (found == jobs_.end()) return false;
  Job& job = **found;
  const std::size_t index = job.started++;
  ++job.running;
  lock.unlock();
  std::exception_ptr error;
  try {
    check_stop();
    job.task(index);
  } catch (...) {
    error = std::current_exception();
  }
  lock.lock();
  if (error && (!job.error || index < job.failed_task)) {
    job.error = error;
    job.failed_task = index;
  }
  if (--job.running == 0) changed_.notify_all();
  return true;
}

}  // namespace hustings::rating
