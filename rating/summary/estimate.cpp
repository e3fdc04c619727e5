#include "rating/summary/estimate.hpp"

#include <algorithm>
#include <functional>

#include "rating/numerics/simd.hpp"

namespace hustings::rating {
namespace {

constexpr double tail_share = 0.025;

// The value at a fractional place in the given order.
template <class Order>
double value_at(std::span<float> values, double place, Order order) {
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
  std::nth_element(values.begin(), below, values.end(), order);
  const double next = *std::min_element(below + 1, values.end(), order);
  return *below + (place - std::floor(place)) * (next - *below);
}

}  // namespace

Estimate estimate(const Series& series) {
  const auto size = static_cast<double>(series.size());
  Estimate result;
  simd::vectorised([&] {
    // Sums are taken about the first draw, which keeps them small enough for floats.
    simd::Floats sum{};
    simd::Floats squares{};
    for (std::size_t i = 0; i < series.size(); i += simd::lanes<float>) {
      const simd::Floats offset = simd::load(&series[i]) - series[0];
      sum += offset;
      squares += offset * offset;
    }
    const double shift = simd::sum(sum) / size;
    result.mean = series[0] + shift;
    result.sd = std::sqrt(std::max(0.0, simd::sum(squares) / size - shift * shift));
  });

  // Only the tails need ordering. Nearly always they lie beyond these bounds; if not, all draws are used.
  const auto low = static_cast<float>(result.mean - 1.6 * result.sd);
  const auto high = static_cast<float>(result.mean + 1.6 * result.sd);
  Series lows(series.size());
  Series highs(series.size());
  std::size_t low_count = 0;
  std::size_t high_count = 0;
  for (const float value : series) {
    lows[low_count] = highs[high_count] = value;
    low_count += value < low;
    high_count += value > high;
  }
  const double place = tail_share * (size - 1);
  const auto tail = [&](Series& values, std::size_t count) {
    if (static_cast<double>(count) >= place + 2) return std::span(values).first(count);
    return std::span(values = series);
  };
  result.low = value_at(tail(lows, low_count), place, std::less{});
  result.high = value_at(tail(highs, high_count), place, std::greater{});
  return result;
}

}  // namespace hustings::rating
