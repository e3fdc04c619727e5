// Personal details that somebody has pointed to, and finding them again however a text spells them.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "server/domain/text/redaction_rules.hpp"

namespace hustings {

struct Mark {
  std::string text;
  std::string marker;  // What takes its place, such as "[name]".

  bool operator==(const Mark&) const = default;
};

using Marks = std::vector<Mark>;

// Finds whole words, whatever their letter case and whatever spaces or punctuation stand between them.
class MarkFinder {
 public:
  // With `and_parts`, each word of a mark is also found alone, since a reply that was told a
  // full name or address will use only a part of it.
  void add(const Mark& mark, bool and_parts);

  // In order, and none overlaps another. Their markers last as long as this object.
  std::vector<PersonalSpan> find(std::string_view text) const;

 private:
  struct Entry {
    std::string marker;
    bool needs_capital = false;
  };

  std::map<std::string, Entry> entries_;  // By their folded letters and digits.
};

}  // namespace hustings
