#pragma once

#include <string_view>
#include <vector>

namespace hustings {

// The entries of a word list, which is written as one string with '|' between them.
inline std::vector<std::string_view> entries(std::string_view list) {
  std::vector<std::string_view> found;
  for (std::size_t bar = list.find('|'); bar != std::string_view::npos; bar = list.find('|')) {
    found.push_back(list.substr(0, bar));
    list.remove_prefix(bar + 1);
  }
  found.push_back(list);
  return found;
}

}  // namespace hustings
