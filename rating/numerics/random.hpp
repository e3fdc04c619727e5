#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <string_view>

namespace hustings::rating {

// A random stream that depends on nothing but its seed, name and number.
class Random {
 public:
  Random(std::uint64_t seed, std::string_view name, int number);

  // From 0 up to, but not including, 1.
  double uniform() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

  void fill_normal(std::span<double> values);

 private:
  std::mt19937_64 engine_;
};

}  // namespace hustings::rating
