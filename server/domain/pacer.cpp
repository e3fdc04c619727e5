#include "server/domain/pacer.hpp"

#include <algorithm>

#include "server/domain/text/unicode.hpp"

namespace hustings {
namespace {

// Characters for each tick: several times as fast as anyone reads.
constexpr std::size_t pace = 12;
// Once both are written there is nothing left to hide, and people are paid by the minute.
constexpr std::size_t least_closing_pace = 60;
constexpr std::size_t most_closing_ticks = 20;

}  // namespace

std::array<std::size_t, 2> Pacer::step(const std::array<Side, 2>& both) {
  std::size_t count = pace;
  for (const Side& side : both) {
    const auto next = side.waiting.substr(0, advance_characters(side.waiting, 0, pace));
    if (!side.finished) count = std::min(count, count_characters(next));
  }
  if (both[0].finished && both[1].finished) {
    if (closing_pace_ == 0) {
      const std::size_t longest = std::max(count_characters(both[0].waiting), count_characters(both[1].waiting));
      closing_pace_ = std::max(least_closing_pace, longest / most_closing_ticks);
    }
    count = closing_pace_;
  }
  return {advance_characters(both[0].waiting, 0, count), advance_characters(both[1].waiting, 0, count)};
}

}  // namespace hustings
