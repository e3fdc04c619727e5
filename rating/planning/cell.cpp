#include "rating/planning/cell.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hustings::rating::planning {
namespace {

struct Placements {
  double mean = 0;
  double variance_of_mean = 0;
  double significant = 0;
};

// For each score, the share of the others that are at least score + shift. Both are sorted.
Placements place(const std::vector<double>& scores, const std::vector<double>& others, double shift) {
  const auto count = static_cast<double>(scores.size());
  const auto other_count = static_cast<double>(others.size());
  double sum = 0;
  double squares = 0;
  double significant = 0;
  auto next = others.begin();
  for (const double score : scores) {
    while (next != others.end() && *next < score + shift) ++next;
    const auto above = static_cast<double>(others.end() - next);
    sum += above;
    squares += above * above;
    significant += above / other_count <= significance ? 1 : 0;
  }
  const double mean = sum / (count * other_count);
  const double variance = std::max(0.0, squares / (count * other_count * other_count) - mean * mean);
  return {mean, variance / count, significant / count};
}

}  // namespace

Cell summarise(std::vector<double> alternative, std::vector<double> null) {
  std::ranges::sort(alternative);
  std::ranges::sort(null);
  const std::size_t repeats = alternative.size();
  const Placements p_values = place(alternative, null, -tie_tolerance);
  Cell cell;
  cell.p_value = p_values.mean;
  // DeLong's variance of a two-sample U statistic.
  cell.p_error = std::sqrt(p_values.variance_of_mean + place(null, alternative, tie_tolerance).variance_of_mean);
  cell.ideal_power = p_values.significant;
  cell.effect = std::accumulate(alternative.begin(), alternative.end(), 0.0) / static_cast<double>(repeats);
  cell.percentile_low = alternative[repeats * 25 / 1000];
  cell.percentile_high = alternative[repeats * 975 / 1000];
  cell.low = 2 * cell.effect - cell.percentile_high;
  cell.high = 2 * cell.effect - cell.percentile_low;
  return cell;
}

}  // namespace hustings::rating::planning
