#include "rating/sampler/mixing.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "rating/numerics/distributions.hpp"
#include "rating/numerics/simd.hpp"

namespace hustings::rating {
namespace {

static_assert(chain_count == simd::lanes<double>, "each chain takes one lane");
constexpr int halves = 2 * chain_count;

// Reported for chains that never moved from different starts, where the ratio has no finite value.
constexpr double largest_rhat = 1000;

// Blom's normal score for each rank and half rank, at twice the rank counted from 0.
std::vector<double> normal_scores(std::size_t size) {
  std::vector<double> scores(2 * size - 1);
  for (std::size_t i = 0; i < size; ++i) {
    scores[i] = normal_quantile((static_cast<double>(i) / 2 + 0.625) / (static_cast<double>(size) + 0.25));
    scores[scores.size() - 1 - i] = -scores[i];
  }
  return scores;
}

struct Ranked {
  float value;
  std::uint32_t position;
};

// Working space for judging series of one length.
class Judge {
 public:
  Judge(std::size_t size, const std::vector<double>& scores)
      : scores_(scores),
        length_(size / halves),
        sorted_(size),
        folded_(size),
        keys_(size),
        starts_(4 * size + 1),
        z_(size) {}

  Mixing judge(const Series& series) {
    const auto [low, high] = std::ranges::minmax(series);
    if (low == high) return {1, static_cast<double>(series.size())};
    sort(series, low, high);
    fold();
    normalise(folded_);
    const double tail_rhat = rhat();
    normalise(sorted_);
    return {std::max(tail_rhat, rhat()), ess()};
  }

 private:
  // Draws are spread smoothly, so fine buckets leave next to nothing for the insertion sort that follows.
  void sort(const Series& series, float low, float high) {
    const double scale = static_cast<double>(starts_.size() - 2) / (static_cast<double>(high) - low);
    std::ranges::fill(starts_, 0);
    for (std::size_t i = 0; i < series.size(); ++i) {
      keys_[i] = static_cast<std::uint32_t>((static_cast<double>(series[i]) - low) * scale);
      ++starts_[keys_[i] + 1];
    }
    std::uint32_t fullest = 0;
    std::uint32_t total = 0;
    for (auto& start : starts_) {
      fullest = std::max(fullest, start);
      start = total += start;
    }
    for (std::uint32_t i = 0; i < series.size(); ++i) sorted_[starts_[keys_[i]]++] = {series[i], i};
    if (fullest > 64) {
      std::ranges::sort(sorted_, {}, &Ranked::value);
      return;
    }
    for (std::size_t i = 1; i < sorted_.size(); ++i) {
      for (std::size_t j = i; j > 0 && sorted_[j].value < sorted_[j - 1].value; --j)
        std::swap(sorted_[j], sorted_[j - 1]);
    }
  }

  // Orders the draws by their distance from the median, by merging inwards from both ends.
  void fold() {
    const std::size_t size = sorted_.size();
    const double median = (static_cast<double>(sorted_[size / 2 - 1].value) + sorted_[size / 2].value) / 2;
    std::size_t left = 0;
    std::size_t right = size - 1;
    for (std::size_t i = size; i-- > 0;) {
      const double below = median - sorted_[left].value;
      const double above = sorted_[right].value - median;
      const std::size_t take_left = below > above;
      folded_[i] = {static_cast<float>(std::max(below, above)), sorted_[right + take_left * (left - right)].position};
      left += take_left;
      right -= 1 - take_left;
    }
  }

  // Leaves in z_ the normal scores less their half-chain's mean. Equal draws share their mean rank.
  void normalise(const std::vector<Ranked>& order) {
    for (std::size_t first = 0; first < order.size();) {
      std::size_t last = first;
      while (last + 1 < order.size() && order[last + 1].value == order[first].value) ++last;
      const double score = scores_[first + last];
      for (; first <= last; ++first) z_[order[first].position] = score;
    }
    std::array<double, halves> means{};
    simd::vectorised([&] {
      for (std::size_t half = 0; half < 2; ++half) {
        double* const z = &z_[half * z_.size() / 2];
        simd::Doubles mean{};
        for (std::size_t i = 0; i < length_; ++i) mean += simd::load(z + 4 * i);
        mean /= static_cast<double>(length_);
        for (std::size_t i = 0; i < length_; ++i) simd::store(z + 4 * i, simd::load(z + 4 * i) - mean);
        simd::store(&means[4 * half], mean);
      }
    });
    double grand_mean = 0;
    for (const double mean : means) grand_mean += mean / halves;
    const double variance = autocovariance(0);
    within_ = variance * static_cast<double>(length_) / static_cast<double>(length_ - 1);
    pooled_ = variance;
    for (const double mean : means) pooled_ += (mean - grand_mean) * (mean - grand_mean) / (halves - 1);
  }

  double autocovariance(std::size_t lag) const {
    const std::size_t overlap = (length_ - lag) * chain_count;
    double total = 0;
    for (const double* z : {z_.data(), z_.data() + z_.size() / 2})
      total += dot({z, overlap}, {z + lag * chain_count, overlap});
    return total / static_cast<double>(z_.size());
  }

  double rhat() const { return pooled_ > 0 ? std::min(std::sqrt(pooled_ / within_), largest_rhat) : 1; }

  // Geyer's initial monotone sequence, over sums of neighbouring autocorrelations.
  double ess() const {
    const auto correlation = [&](std::size_t lag) { return 1 - (within_ - autocovariance(lag)) / pooled_; };
    double even = 1;
    double pair = even + correlation(1);
    double ceiling = pair;
    double time = -1;
    for (std::size_t lag = 2; lag + 2 < length_ && pair > 0; lag += 2) {
      ceiling = std::min(ceiling, pair);
      time += 2 * ceiling;
      even = correlation(lag);
      pair = even + correlation(lag + 1);
    }
    if (even > 0 || pair >= 0) time += even;
    const auto size = static_cast<double>(z_.size());
    return size / std::max(time, 1 / std::log10(size));
  }

  const std::vector<double>& scores_;
  std::size_t length_;  // Of half a chain.
  std::vector<Ranked> sorted_;
  std::vector<Ranked> folded_;
  std::vector<std::uint32_t> keys_;
  std::vector<std::uint32_t> starts_;
  std::vector<double> z_;
  double within_ = 0;
  double pooled_ = 0;
};

Mixing worse(const Mixing& a, const Mixing& b) { return {std::max(a.rhat, b.rhat), std::min(a.ess, b.ess)}; }

}  // namespace

Mixing worst_mixing(std::span<const Series* const> series, Workers& workers) {
  constexpr std::size_t batch = 64;
  constexpr Mixing best{0, std::numeric_limits<double>::max()};
  const std::size_t size = series.front()->size();
  const auto scores = normal_scores(size);
  std::vector<Mixing> found((series.size() + batch - 1) / batch, best);
  workers.for_each(found.size(), [&](std::size_t part) {
    Judge judge(size, scores);
    for (std::size_t i = part * batch; i < std::min(series.size(), (part + 1) * batch); ++i) {
      workers.check_stop();
      found[part] = worse(found[part], judge.judge(*series[i]));
    }
  });
  Mixing worst = best;
  for (const Mixing& mixing : found) worst = worse(worst, mixing);
  return worst;
}

}  // namespace hustings::rating
