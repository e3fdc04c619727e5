#include "server/domain/text/tokens.hpp"

#include "server/domain/text/unicode.hpp"

namespace hustings {
namespace {

// Bounds the work of reading an unfinished word again with each chunk.
constexpr std::size_t longest_token = 64;

bool is_skipped(const Character& character) {
  if (character.kind == CharacterKind::symbol) {
    return std::u32string_view(U"*_`'\"‘’“”„«»「」『』[]").find(character.code) != std::u32string_view::npos;
  }
  return character.code != '\n' &&
         (character.kind == CharacterKind::space || character.kind == CharacterKind::invisible);
}

Token::Kind token_kind(CharacterKind kind) {
  switch (kind) {
    case CharacterKind::letter:
    case CharacterKind::mark:
      return Token::Kind::word;
    case CharacterKind::digit:
      return Token::Kind::number;
    case CharacterKind::unspaced_letter:
    case CharacterKind::syllable:
      return Token::Kind::character;
    default:
      return Token::Kind::symbol;
  }
}

}  // namespace

Token TokenReader::at(std::size_t offset) {
  Token token{.begin = offset, .end = offset, .touches_previous = true};
  while (token.end < text_.size()) {
    const Character character = character_at(text_, token.end);
    if (token.kind == Token::Kind::end) {
      if (is_skipped(character)) {
        token.begin = token.end += character.bytes;
        token.touches_previous = false;
        continue;
      }
      token.kind = token_kind(character.kind);
    } else if (token_kind(character.kind) != token.kind || token.end - token.begin >= longest_token) {
      return token;
    }
    append_folded(token.folded, character.code);
    token.end += character.bytes;
    if (token.kind == Token::Kind::character || token.kind == Token::Kind::symbol) return token;
  }
  starved_ |= !whole_;
  return token;
}

bool is_joiner(const Token& token) {
  // The last is U+2010, to which the non-breaking hyphen folds.
  return token.touches_previous && (token.folded == "-" || token.folded == "." || token.folded == "/" ||
                                    token.folded == ":" || token.folded == "\u2010");
}

std::string phrase_key(std::string_view text) {
  TokenReader reader(text, true);
  std::string key;
  for (Token token = reader.at(0); token.kind != Token::Kind::end; token = reader.at(token.end)) {
    if (!key.empty() && is_joiner(token)) continue;
    if (!key.empty()) key += ' ';
    key += token.folded;
  }
  return key;
}

}  // namespace hustings
