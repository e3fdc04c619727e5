#include "server/services/results/fitter.hpp"

#include <utility>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <sys/resource.h>
#include <unistd.h>

#include "rating/fit.hpp"
#include "server/formats/fit/result.hpp"
#include "server/services/results/study_votes.hpp"
#include "server/services/studies/admission.hpp"
#include "server/storage/erasures.hpp"
#include "server/storage/fits.hpp"
#include "server/support/log.hpp"
#include "server/support/metrics.hpp"
#include "server/support/secrets.hpp"

namespace hustings::services {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t least_votes_for_warm_start = 20'000;  // Below this, a cold fit is quick enough.
constexpr auto quiet_before_cold_fit = 60s;
constexpr auto interest_lasts = 5min;
constexpr auto pause_after_failure = 10s;
constexpr int niceness = 19;

std::string input_hash(const rating::VoteSet& votes, int version) {
  static_assert(std::has_unique_object_representations_v<rating::Vote>);
  const std::string_view rows(reinterpret_cast<const char*>(votes.votes.data()),
                              votes.votes.size() * sizeof(rating::Vote));
  return hash_of(fmt::format("{} {} {} {}", version, hash_of(rows), votes.models, fmt::join(votes.participants, " ")));
}

}  // namespace

std::string board_json(rating::FitResult result, Board board) {
  if (board == Board::style) result.axes = std::exchange(result.controlled, {});
  return formats::result_json(result).dump();
}

void Fitter::votes_changed(const std::string& study) {
  const std::lock_guard lock(mutex_);
  for (const char* board : words(Board())) jobs_[{study, from_word<Board>(board).value()}].due = true;
  news_ = true;
  changed_.notify_one();
}

bool Fitter::ask_for(const std::string& study, Board board) {
  const std::lock_guard lock(mutex_);
  Job& job = jobs_[{study, board}];
  job.asked_at = Clock::now();
  news_ = true;
  changed_.notify_one();
  return job.due || job.running;
}

void Fitter::stop() {
  thread_.request_stop();
  if (thread_.joinable()) thread_.join();
}

std::optional<Fitter::Clock::time_point> Fitter::start_time(const Key& key, const Job& job) const {
  const bool asked = job.asked_at != Clock::time_point() && Clock::now() < job.asked_at + interest_lasts;
  if (key.second != Board::plain && !asked) return std::nullopt;
  return job.due ? job.not_before : job.cold_at;
}

void Fitter::run(const std::stop_token& stop) {
  // On Linux this lowers only the calling thread, and the sampler's threads inherit it.
  setpriority(PRIO_PROCESS, gettid(), niceness);
  std::unique_lock lock(mutex_);
  while (!stop.stop_requested()) {
    auto next = jobs_.end();
    Clock::time_point when = Clock::now() + 1h;
    for (auto job = jobs_.begin(); job != jobs_.end(); ++job) {
      if (const auto time = start_time(job->first, job->second); time && *time < when)
        std::tie(next, when) = std::pair(job, *time);
    }
    if (when > Clock::now()) {
      changed_.wait_until(lock, stop, when, [this] { return std::exchange(news_, false); });
      continue;
    }
    auto& [key, job] = *next;
    const bool cold = !std::exchange(job.due, false);
    job.running = true;
    lock.unlock();
    const auto start = Clock::now();
    std::optional<bool> was_cold;
    try {
      was_cold = refit(key, job, cold, stop);
    } catch (const std::exception& error) {
      if (!stop.stop_requested()) log::error("fit_failed", {{"study", key.first}, {"cause", error.what()}});
    }
    lock.lock();
    job.running = false;
    job.due |= !was_cold;
    job.cold_at = was_cold == false ? std::optional(Clock::now() + quiet_before_cold_fit) : std::nullopt;
    // A rest between fits leaves the cores free for half the time, however fast the votes come.
    job.not_before =
        Clock::now() + (was_cold ? std::min<Clock::duration>(Clock::now() - start, 2s) : pause_after_failure);
  }
}

// Says whether the stored fit is now a cold one.
bool Fitter::refit(const Key& key, Job& job, bool cold, const std::stop_token& stop) {
  const std::string& id = key.first;
  const Board board = key.second;
  const auto start = Clock::now();
  HostedStudy hosted;
  std::optional<storage::FitStamp> stored;
  const rating::VoteSet votes = database_.read([&](Transaction& db) {
    hosted = catalog_.find(db, id);
    stored = storage::find_fit(db, id, board);
    // Earlier draws owe something to the erased votes.
    const auto erasures = storage::count_erasures(db, id);
    if (std::exchange(job.erasures, erasures) != erasures) job.warm_start = nullptr;
    return job.collector.collect(db, hosted, board);
  });
  const bool small = votes.votes.size() < least_votes_for_warm_start;
  const bool grows = !small && hosted.record.state == StudyState::open;
  if (!grows) job.collector = {};
  cold |= small || !job.warm_start || hosted.record.published || hosted.record.state == StudyState::closed;
  const storage::FitStamp stamp{input_hash(votes, hosted.record.version), cold, now()};
  if (!stored && votes.votes.empty()) return true;
  if (stored && stored->input_hash == stamp.input_hash && (stored->cold || !cold)) return stored->cold;

  const formats::FitFile file = fit_file_for(hosted.study(), board);
  rating::FitResult result;
  if (!votes.votes.empty()) {
    result = rating::fit(votes, hosted.study().population, file.settings,
                         {.stop = stop, .warm_start = cold ? nullptr : job.warm_start});
  }
  job.warm_start = grows ? result.warm_start : nullptr;
  const std::string json = board_json(result, board);
  const bool kept = database_.write([&](Transaction& db) {
    if (storage::count_erasures(db, id) != job.erasures) return false;
    storage::save_fit(db, id, board, stamp, formats::fit_toml(file), json);
    if (board == Board::plain) apply_stopping_rule(db, catalog_.find(db, id), result);
    return true;
  });
  if (!kept) {
    job.warm_start = nullptr;
    votes_changed(id);
  }
  metrics::observe(metrics::fit_time, {{"study", id}, {"board", word(board)}, {"start", cold ? "cold" : "warm"}},
                   std::chrono::duration<double>(Clock::now() - start).count());
  return cold;
}

}  // namespace hustings::services
