#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>

#include "server/support/clock.hpp"

namespace hustings {

// Counting a large study takes a while, so such a result is reused for twenty times as long as it took.
// Safe from any thread.
template <class Value>
class Recent {
 public:
  Value get(const std::string& key, const std::function<Value()>& count) {
    constexpr Time worth_keeping_ms = 50;
    std::unique_lock lock(mutex_);
    auto& [expires, kept] = entries_[key];
    if (now() < expires) return kept;
    // Meanwhile others get the old one, so that they do not all count at once.
    if (expires > 0) expires = now() + 60'000;
    lock.unlock();
    const Time start = now();
    Value fresh = count();
    const Time took = now() - start;
    lock.lock();
    kept = fresh;
    expires = took < worth_keeping_ms ? 0 : now() + 20 * took;
    return fresh;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::pair<Time, Value>> entries_;  // Each with the time at which it expires.
};

}  // namespace hustings
