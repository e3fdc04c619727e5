#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/domain/text/tokens.hpp"

namespace hustings {

// What the words so far would make of a name that came next.
enum class Stance : std::uint8_t {
  none,
  line_start,
  clause_start,
  answer,      // The start of a reply to "who are you?"
  as,          // "As"
  subject,     // "I was", "I am a"
  adjectives,  // "I am a friendly"
  described,   // "I am an AI"
  claim,       // "I am", "I am an AI called"
  other_name,  // "I am Sam"
  made,        // "I was trained by", "my creators at"
  farewell,    // "Best regards,", or a dash that starts a line
};

// Follows a reply token by token, in constant time and space for each.
class StanceTracker {
 public:
  explicit StanceTracker(std::string_view participant_message);

  void read(const Token& token);

  [[nodiscard]] Stance stance() const { return state_.stance; }

  struct State {
    Stance stance = Stance::line_start;
    int unknown_words = 0;
  };

 private:
  struct OpenPhrase {
    std::string key;
    State before;
  };

  State state_;
  std::vector<OpenPhrase> open_;  // Longest first.
};

// Whether the tracker gives this phrase_key() a meaning of its own, as it does "a" and "assistant".
bool is_stance_phrase(const std::string& key);

// Whether a name that ends at the byte `end` is the speaker's own, given the stance before it.
bool is_own_name(Stance stance, TokenReader& reader, std::size_t end);

// Whether the words at `token` say what an assistant is, as in "Google-trained".
bool describes_assistant(TokenReader& reader, const Token& token);

}  // namespace hustings
