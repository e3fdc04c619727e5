#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace hustings {

// Milliseconds since 1970, as every stored time is.
using Time = std::int64_t;

inline Time now() {
  using namespace std::chrono;
  return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

// "2026-01-31T09:05:00.250Z"
std::string iso_time(Time time);

}  // namespace hustings
