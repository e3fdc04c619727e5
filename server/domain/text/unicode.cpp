#include "server/domain/text/unicode.hpp"

#include <array>
#include <cstdlib>
#include <memory>

#include <utf8proc.h>

namespace hustings {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

bool within(char32_t code, char32_t first, char32_t last) { return code >= first && code <= last; }

// Hangul fillers and the empty Braille cell draw nothing, whatever their category says.
bool draws_nothing(char32_t code) {
  return code == 0x2800 || utf8proc_get_property(static_cast<utf8proc_int32_t>(code))->ignorable != 0;
}

CharacterKind kind_of_letter(char32_t code) {
  if (within(code, 0x3400, 0x9FFF) || within(code, 0xAC00, 0xD7A3) || within(code, 0xF900, 0xFAFF) ||
      within(code, 0x20000, 0x3FFFF)) {
    return CharacterKind::syllable;
  }
  if (within(code, 0x0E00, 0x109F) || within(code, 0x1780, 0x17FF) || within(code, 0x3005, 0x30FF) ||
      within(code, 0xFF66, 0xFF9F)) {
    return CharacterKind::unspaced_letter;
  }
  return CharacterKind::letter;
}

CharacterKind kind_of(char32_t code) {
  if (within(code, 'a', 'z') || within(code, 'A', 'Z')) return CharacterKind::letter;
  if (code == ' ' || within(code, '\t', '\r') || code == 0x85) return CharacterKind::space;
  if (draws_nothing(code)) return CharacterKind::invisible;
  const char* category = utf8proc_category_string(static_cast<utf8proc_int32_t>(code));
  switch (category[0]) {
    case 'L':
      return kind_of_letter(code);
    case 'M':
      return CharacterKind::mark;
    case 'N':
      return CharacterKind::digit;
    case 'Z':
      return CharacterKind::space;
    default:
      // Unassigned characters may be emoji newer than our tables, so only controls and formats are invisible.
      return category[0] == 'C' && (category[1] == 'c' || category[1] == 'f') ? CharacterKind::invisible
                                                                              : CharacterKind::symbol;
  }
}

}  // namespace

Character character_at(std::string_view text, std::size_t offset) {
  const auto first = static_cast<unsigned char>(text[offset]);
  if (first < 0x80) return {first, 1, kind_of(first)};
  utf8proc_int32_t code = 0;
  const auto bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data() + offset),
                                      static_cast<utf8proc_ssize_t>(text.size() - offset), &code);
  if (bytes < 1) return {replacement_character, 1, CharacterKind::symbol};
  return {static_cast<char32_t>(code), static_cast<std::size_t>(bytes), kind_of(static_cast<char32_t>(code))};
}

bool is_utf8(std::string_view text) {
  return utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                            static_cast<utf8proc_ssize_t>(text.size()), nullptr, 0, {}) >= 0;
}

std::string fold_case(std::string_view text) {
  utf8proc_uint8_t* folded = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), static_cast<utf8proc_ssize_t>(text.size()),
                   &folded, static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(folded, std::free);
  return size < 0 ? std::string(text) : std::string(reinterpret_cast<const char*>(folded), size);
}

bool is_blank(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size();) {
    const Character character = character_at(text, offset);
    if (character.kind != CharacterKind::space && character.kind != CharacterKind::invisible) return false;
    offset += character.bytes;
  }
  return true;
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t offset = 0; offset < text.size(); ++count) offset += character_at(text, offset).bytes;
  return count;
}

std::size_t advance_characters(std::string_view text, std::size_t offset, std::size_t count) {
  for (; count > 0 && offset < text.size(); --count) offset += character_at(text, offset).bytes;
  return offset < text.size() ? offset : text.size();
}

bool is_lower_case(char32_t code) {
  return utf8proc_category(static_cast<utf8proc_int32_t>(code)) == UTF8PROC_CATEGORY_LL;
}

void append_folded(std::string& out, char32_t code) {
  if (code < 0x80) {
    out += static_cast<char>(within(code, 'A', 'Z') ? code - 'A' + 'a' : code);
    return;
  }
  std::array<utf8proc_int32_t, 32> parts{};  // The longest decomposition has 18.
  int boundary = 0;
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE);
  const auto count =
      utf8proc_decompose_char(static_cast<utf8proc_int32_t>(code), parts.data(), parts.size(), options, &boundary);
  for (utf8proc_ssize_t i = 0; i < count; ++i) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto size = utf8proc_encode_char(parts.at(static_cast<std::size_t>(i)), bytes.data());
    out.append(bytes.begin(), bytes.begin() + size);
  }
}

std::string fold_words(std::string_view text) {
  std::string folded;
  for (std::size_t offset = 0; offset < text.size();) {
    const auto [code, bytes, kind] = character_at(text, offset);
    if (kind != CharacterKind::space && kind != CharacterKind::invisible && kind != CharacterKind::symbol) {
      append_folded(folded, code);
    }
    offset += bytes;
  }
  return folded;
}

}  // namespace hustings
