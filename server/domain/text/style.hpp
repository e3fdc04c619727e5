#pragma once

#include <string_view>

namespace hustings {

// How a reply looks, apart from what it says: the features of the style-controlled board.
struct Style {
  int length = 0;   // Characters, code included.
  int headers = 0;  // Lines that start with one to six '#'.
  int lists = 0;    // Items, bulleted or numbered.
  int bold = 0;     // Spans.

  Style& operator+=(const Style& other);
  bool operator==(const Style&) const = default;
};

// Fenced and inline code add to the length only.
Style measure_style(std::string_view markdown);

}  // namespace hustings
