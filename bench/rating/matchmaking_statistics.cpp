#include "bench/rating/matchmaking_statistics.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <random>

#include "rating/numerics/matrix.hpp"

namespace hustings::bench {
namespace {

constexpr int resamples = 2000;

std::vector<double> totals(const Samples& samples, std::span<const std::size_t> rows) {
  std::vector<double> sums(samples.front().size());
  for (const std::size_t row : rows) rating::add_scaled(sums, samples[row], 1);
  return sums;
}

double votes_to_reach(double target, std::span<const double> losses, std::span<const int> votes) {
  std::size_t from = losses.size() - 2;
  while (from > 0 && losses[from] <= target) --from;
  if (losses[from + 1] >= losses[from]) {
    return losses[from + 1] > target ? std::numeric_limits<double>::infinity() : votes[from + 1];
  }
  if (losses[from + 1] == 0) return votes[from + 1];
  const double along = std::log(target / losses[from]) / std::log(losses[from + 1] / losses[from]);
  return votes[from] * std::pow(static_cast<double>(votes[from + 1]) / votes[from], along);
}

}  // namespace

Figure mean_at(const Samples& samples, int look) {
  const auto count = static_cast<double>(samples.size());
  double mean = 0;
  for (const auto& row : samples) mean += row[look] / count;
  double squares = 0;
  for (const auto& row : samples) squares += (row[look] - mean) * (row[look] - mean);
  const double margin = 1.96 * std::sqrt(squares / (count - 1) / count);
  return {mean, mean - margin, mean + margin};
}

Samples difference(Samples from, const Samples& taken) {
  for (std::size_t row = 0; row < from.size(); ++row) rating::add_scaled(from[row], taken[row], -1);
  return from;
}

Figure share_of_votes(const Samples& rule, const Samples& uniform, std::span<const int> votes, int look) {
  std::vector<std::size_t> rows(rule.size());
  const auto share = [&] {
    return votes_to_reach(totals(uniform, rows)[look], totals(rule, rows), votes) / votes[look];
  };
  std::iota(rows.begin(), rows.end(), 0);
  const double value = share();

  std::mt19937_64 random(1);
  std::vector<double> shares(resamples);
  for (double& resampled : shares) {
    for (std::size_t& row : rows) row = random() % rows.size();
    resampled = share();
  }
  std::ranges::sort(shares);
  return {value, shares[resamples / 40], shares[resamples - 1 - resamples / 40]};
}

}  // namespace hustings::bench
