#include "rating/numerics/random.hpp"

#include <cmath>
#include <vector>

namespace hustings::rating {

Random::Random(std::uint64_t seed, std::string_view name, int number) {
  std::vector<std::uint32_t> words{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32),
                                   static_cast<std::uint32_t>(number)};
  for (const unsigned char c : name) words.push_back(c);
  std::seed_seq sequence(words.begin(), words.end());
  engine_.seed(sequence);
}

// Marsaglia's polar method, with both coordinates of a point taken from one 64-bit number.
void Random::fill_normal(std::span<double> values) {
  const auto coordinate = [](std::uint32_t bits) { return (bits + 0.5) * 0x1p-31 - 1; };
  for (std::size_t i = 0; i < values.size();) {
    const std::uint64_t bits = engine_();
    const double x = coordinate(static_cast<std::uint32_t>(bits));
    const double y = coordinate(static_cast<std::uint32_t>(bits >> 32));
    const double square = x * x + y * y;
    if (square >= 1) continue;
    const double scale = std::sqrt(-2 * std::log(square) / square);
    values[i++] = x * scale;
    if (i < values.size()) values[i++] = y * scale;
  }
}

}  // namespace hustings::rating
