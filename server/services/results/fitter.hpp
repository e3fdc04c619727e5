#pragma once

#include <condition_variable>
#include <thread>

#include "rating/result.hpp"
#include "server/services/results/study_votes.hpp"

namespace hustings::services {

// Refits boards in the background, on a thread that yields to all others. Safe from any thread.
class Fitter {
 public:
  Fitter(Database& database, Catalog& catalog) : database_(database), catalog_(catalog) {}

  // The default board is always kept up to date; another, for a while after somebody last asked for it.
  void votes_changed(const std::string& study);

  // Says whether a newer fit is due.
  bool ask_for(const std::string& study, Board board);

  void stop();

 private:
  using Clock = std::chrono::steady_clock;
  using Key = std::pair<std::string, Board>;

  struct Job {
    bool due = true;
    bool running = false;
    Clock::time_point not_before;
    Clock::time_point asked_at;
    std::optional<Clock::time_point> cold_at;  // After a warm fit: when to replace it if no vote comes.
    // The fitting thread's own, and kept only while a large study is open.
    std::shared_ptr<const rating::WarmStart> warm_start;
    VoteCollector collector;
    std::int64_t erasures = 0;
  };

  void run(const std::stop_token& stop);
  std::optional<Clock::time_point> start_time(const Key& key, const Job& job) const;
  bool refit(const Key& key, Job& job, bool cold, const std::stop_token& stop);

  Database& database_;
  Catalog& catalog_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  bool news_ = false;
  std::map<Key, Job> jobs_;
  std::jthread thread_{[this](const std::stop_token& stop) { run(stop); }};
};

// The fit as the API and exports give it.
std::string board_json(rating::FitResult result, Board board);

}  // namespace hustings::services
