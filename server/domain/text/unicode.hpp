#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// Reading UTF-8 in any script. A byte that is not valid UTF-8 counts as one symbol.
namespace hustings {

bool is_utf8(std::string_view text);

// The text in lower case and in its plain form.
std::string fold_case(std::string_view text);

// True if the text holds nothing but white space and invisible characters.
bool is_blank(std::string_view text);

// The number of code points.
std::size_t count_characters(std::string_view text);

// The byte offset after up to `count` more code points, starting at the byte `offset`.
std::size_t advance_characters(std::string_view text, std::size_t offset, std::size_t count);

enum class CharacterKind : std::uint8_t {
  space,
  invisible,
  letter,           // Of a script that puts spaces between words.
  unspaced_letter,  // Thai, Lao, Khmer, Burmese, Tibetan, Japanese kana.
  syllable,         // A Han character or a Hangul block: worth several letters.
  mark,
  digit,
  symbol,  // Punctuation, emoji and the rest.
};

struct Character {
  char32_t code;
  std::size_t bytes;
  CharacterKind kind;
};

// The character that starts at `offset`, which must be inside the text.
Character character_at(std::string_view text, std::size_t offset);

bool is_lower_case(char32_t code);

// Appends the character in lower case and in its plain form (a full-width "A" becomes "a").
void append_folded(std::string& out, char32_t code);

// The text's letters, marks and digits, folded, so that case, spacing and punctuation are gone.
std::string fold_words(std::string_view text);

}  // namespace hustings
