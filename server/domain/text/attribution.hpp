// Where a reply gives itself away without claiming a name: it cites its maker's rules, or a contestant's id.
#pragma once

#include <set>
#include <string>

#include "server/domain/text/name_index.hpp"

namespace hustings {

// Follows a reply token by token, in constant time and space for each.
class AttributionTracker {
 public:
  // `messages` is all that the participant has written in the conversation. `names` must outlive the tracker.
  AttributionTracker(const NameIndex& names, std::string_view messages);

  void read(const Token& token);

  // Whether the name at the start of the reader's text gives the speaker away.
  [[nodiscard]] bool gives_away(TokenReader& reader, const NameIndex::Extent& name) const;

 private:
  const NameIndex& names_;
  std::set<std::string> asked_about_;  // Families' phrase keys.
  bool asked_about_models_ = false;
  std::string sentence_;  // The end of it, as a phrase key that starts with a space.
  bool has_code_ = false;
  bool declined_ = false;  // In an earlier sentence.
};

}  // namespace hustings
