#pragma once

#include <array>
#include <vector>

#include "rating/planning/simulator.hpp"

namespace hustings::rating::planning {

// The four categorical metrics of eight items at once, where every source gave the same number of responses.
// item_score.hpp has the general form.
class CategoryScores {
 public:
  CategoryScores(int labels, int responses, const Scenario& scenario)
      : labels_(labels), responses_(responses), smoothing_(scenario.smoothing) {
    if (!scenario.asks_for(Metric::kl)) return;
    for (int count = 0; count <= responses; ++count) logs_.push_back(std::log(count + smoothing_));
  }

  void add(const Sources<ByLabel<Ints>>& counts, Sums& sums) const {
    const auto& [humans, a, b] = counts;
    const Ints truth = top(humans);
    sums.add(0, (top(b) == truth) - (top(a) == truth));
    Ints lead{};
    for (int m = 0; m < labels_; ++m) lead += absolute(b[m] - humans[m]) - absolute(a[m] - humans[m]);
    sums.add(1, lead);
    sums.add(2, (lead < 0) - (lead > 0));
    if (logs_.empty()) return;
    // With equal totals, all that is left of the two divergences is the humans' mean of log(a / b).
    std::array<double, lanes> terms{};
    for (int lane = 0; lane < lanes; ++lane) {
      for (int m = 0; m < labels_; ++m)
        terms[lane] += (humans[m][lane] + smoothing_) * (logs_[a[m][lane]] - logs_[b[m][lane]]);
    }
    sums.add(3, terms);
  }

  double unit(Metric metric) const {
    if (metric == Metric::tv) return 1.0 / (responses_ * labels_);
    return metric == Metric::kl ? 1 / (responses_ + labels_ * smoothing_) : 1;
  }

 private:
  // A tie goes to the first label.
  Ints top(const ByLabel<Ints>& counts) const {
    Ints best{};
    for (int m = 0; m < labels_; ++m) best = larger(best, counts[m] * most_labels + (most_labels - 1 - m));
    return best & (most_labels - 1);
  }
  static_assert(std::has_single_bit(unsigned{most_labels}));

  int labels_;
  int responses_;
  double smoothing_;
  std::vector<double> logs_;
};

}  // namespace hustings::rating::planning
