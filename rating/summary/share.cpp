#include "rating/summary/share.hpp"

#include <algorithm>
#include <cmath>

namespace hustings::rating {

Share wilson(double p, double n) {
  constexpr double z = 1.959964;
  const double centre = (p + z * z / (2 * n)) / (1 + z * z / n);
  const double half = z * std::sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n);
  return {p, std::clamp(centre - half, 0.0, p), std::clamp(centre + half, p, 1.0)};
}

void ShareCounter::add_cluster(double hits, double size) {
  if (size == 0) return;
  ++clusters_;
  hits_ += hits;
  size_ += size;
  hits_squared_ += hits * hits;
  hits_by_size_ += hits * size;
  size_squared_ += size * size;
}

void ShareCounter::add_singles(double hits, double count) {
  for (double* sum : {&hits_, &hits_squared_, &hits_by_size_}) *sum += hits;
  for (double* sum : {&clusters_, &size_, &size_squared_}) *sum += count;
}

std::optional<Share> ShareCounter::share() const {
  if (size_ == 0) return std::nullopt;
  return wilson(hits_ / size_, independent_size());
}

std::optional<Share> ShareCounter::share(const ShareCounter& crossed) const {
  if (size_ == 0) return std::nullopt;
  // Both variances hold that of independent things, which counts only once.
  return wilson(hits_ / size_, 1 / (1 / independent_size() + 1 / crossed.independent_size() - 1 / size_));
}

double ShareCounter::independent_size() const {
  const double p = hits_ / size_;
  const double spread = hits_squared_ - 2 * p * hits_by_size_ + p * p * size_squared_;
  // Where the clusters cannot show how alike their members are, each counts as if they were all the same.
  const double fewest = size_ * size_ / size_squared_;
  if (clusters_ <= 1 || p <= 0 || p >= 1) return fewest;
  const double variance = std::max(spread, 1e-9) / (size_ * size_) * clusters_ / (clusters_ - 1);
  return std::clamp(p * (1 - p) / variance, fewest, size_);
}

}  // namespace hustings::rating
