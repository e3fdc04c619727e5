#pragma once

#include <string>

#include <fmt/format.h>

namespace hustings::bench {

// The mean of some outcomes, each a hit, a miss or a share.
struct Rate {
  double hits = 0;
  int total = 0;

  void add(double hit) {
    hits += hit;
    ++total;
  }
  double percent() const { return 100 * hits / total; }
  bool within(double low, double high) const { return percent() >= low && percent() <= high; }
  std::string text() const { return total == 0 ? "" : fmt::format("{:.1f}%", percent()); }
};

}  // namespace hustings::bench
