// What looks personal, in ASCII text.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace hustings {

struct PersonalSpan {
  std::size_t start = 0;
  std::size_t end = 0;
  const char* marker = nullptr;
};

// In order, and none overlaps another.
std::vector<PersonalSpan> find_personal_spans(std::string_view ascii);

// Where two overlap, both go, under the marker of the one that starts first or else is listed first.
std::vector<PersonalSpan> merged_spans(std::vector<PersonalSpan> spans);

}  // namespace hustings
