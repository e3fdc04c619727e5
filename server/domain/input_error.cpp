#include "server/domain/input_error.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <span>

#include <fmt/format.h>

namespace hustings {
namespace {

constexpr std::size_t longest_compared = 80;
constexpr std::size_t most_listed = 20;

// Levenshtein distance, ignoring ASCII case. The same letters in another order are one slip of the fingers.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  const auto lower = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
  if (from != to && std::ranges::is_permutation(from, to)) return 1;
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t replaced = diagonal + (lower(c) == lower(to[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string suggest(std::string_view unknown, const std::vector<std::string>& known) {
  if (known.empty()) return "there are none to choose from";
  unknown = unknown.substr(0, longest_compared);
  const auto distance = [&](std::string_view name) { return edit_distance(unknown, name.substr(0, longest_compared)); };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (distance(*nearest) <= std::max(unknown.size(), nearest->size()) / 2) {
    return fmt::format("did you mean '{}'?", *nearest);
  }
  const auto listed = std::span(known).first(std::min(known.size(), most_listed));
  return fmt::format("choose from {}{}", fmt::join(listed, ", "), listed.size() < known.size() ? ", ..." : "");
}

}  // namespace hustings
