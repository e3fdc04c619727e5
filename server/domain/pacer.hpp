#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <string_view>

namespace hustings {

// Releases two replies in step, so that neither a model's speed nor the size of its chunks shows which it is.
class Pacer {
 public:
  static constexpr std::chrono::milliseconds interval{80};

  struct Side {
    std::string_view waiting;  // Written, but not yet released.
    bool finished = false;
  };

  // How many bytes of each side to release at this tick. Both wait whenever an unfinished side has nothing.
  std::array<std::size_t, 2> step(const std::array<Side, 2>& both);

 private:
  std::size_t closing_pace_ = 0;
};

}  // namespace hustings
