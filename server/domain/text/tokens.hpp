#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hustings {

// A run of letters, a run of digits, one character of a script without spaces, one symbol or a line break.
struct Token {
  enum class Kind : std::uint8_t { end, word, number, character, symbol };

  Kind kind = Kind::end;
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string folded;
  bool touches_previous = false;
};

// Reads text that may still be arriving. Spaces, quotation marks and Markdown emphasis are skipped.
class TokenReader {
 public:
  // `whole` says that no more text will follow.
  TokenReader(std::string_view text, bool whole) : text_(text), whole_(whole) {}

  // The first token at or after the byte `offset`. Very long runs come in pieces.
  Token at(std::size_t offset);

  // True once more text could have changed a token that was returned.
  [[nodiscard]] bool starved() const { return starved_; }

  [[nodiscard]] std::string_view text() const { return text_; }

 private:
  std::string_view text_;
  bool whole_;
  bool starved_ = false;
};

// The folded tokens of a whole text with one space between them, less the joiners inside "gpt-3.5".
std::string phrase_key(std::string_view text);

// Whether the token is punctuation that may join two parts of a name.
bool is_joiner(const Token& token);

}  // namespace hustings
