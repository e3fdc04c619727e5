#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace hustings {

enum class Flag : std::uint8_t { throwaway_opening, one_word_run, repeated_message };

// The flag as it is stored and exported.
std::string_view name(Flag flag);

// The first rule that a participant's message breaks, if any (docs/quality-and-blinding.md).
// Both lists hold that participant's own messages, flagged or not, oldest first.
// Takes time in proportion to the text given.
std::optional<Flag> check_message(std::string_view text, std::span<const std::string> earlier_in_conversation,
                                  std::span<const std::string> earlier_in_other_conversations);

}  // namespace hustings
