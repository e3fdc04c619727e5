// Takes personal details out of a conversation: those that a model marked, and those that rules can recognise.
#pragma once

#include <cstdint>
#include <map>

#include "server/domain/conversation.hpp"
#include "server/domain/text/marks.hpp"

namespace hustings {

// By the marker that took each one's place: "[email]", "[phone]" and so on.
using Redactions = std::map<std::string, std::int64_t>;

// Details come from the person's messages. A reply loses what echoes one, and any email, phone or card, but keeps its
// own links, code and other numbers.
// Other text passes byte for byte, and the time grows in step with the text.
std::vector<Turn> redact(const std::vector<Turn>& turns, const Marks& marks);

// Adds the markers that stand in the text to `counts`.
void count_markers(const std::vector<Turn>& turns, Redactions& counts);

}  // namespace hustings
