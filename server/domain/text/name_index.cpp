#include "server/domain/text/name_index.hpp"

#include "server/domain/text/known_names.hpp"
#include "server/domain/text/stance.hpp"
#include "server/domain/text/unicode.hpp"

namespace hustings {
namespace {

bool is_lower_case(const TokenReader& reader, const Token& token) {
  const char first = reader.text()[token.begin];
  return first >= 'a' && first <= 'z';
}

// "meta-analysis" is one word, and not a name.
bool starts_compound(TokenReader& reader, std::size_t end) {
  const Token hyphen = reader.at(end);
  if (!hyphen.touches_previous || hyphen.folded != "-") return false;
  const Token rest = reader.at(hyphen.end);
  return rest.touches_previous && rest.kind == Token::Kind::word && is_lower_case(reader, rest) &&
         !describes_assistant(reader, rest);
}

}  // namespace

NameIndex::NameIndex(std::span<const std::string> roster_names) {
  // A later entry replaces an earlier one, so the surer kinds come last.
  names_.add_list(known_names::given_names, Kind::given_name);
  for (const std::string_view name : roster_names) {
    const Token family = TokenReader(name.substr(name.rfind('/') + 1), true).at(0);
    if (family.kind == Token::Kind::word && family.folded.size() >= 3) add_from_roster(family.folded, Kind::everyday);
  }
  names_.add_list(known_names::everyday, Kind::everyday);
  names_.add_list(known_names::distinctive, Kind::distinctive);
  names_.add_list(known_names::namesakes, Kind::namesake);
  for (const std::string_view name : roster_names) {
    add_from_roster(name, Kind::distinctive);
    add_from_roster(name.substr(0, name.find('/')), Kind::distinctive);
    const std::string_view id = name.substr(name.rfind('/') + 1);
    add_from_roster(id, Kind::distinctive);
    if (id.find('-') != std::string_view::npos && id.find(' ') == std::string_view::npos) model_ids_.add(id, true);
  }
  version_words_.add_list(known_names::version_words, true);
}

// A contestant called "a", "7" or "assistant" must not turn "I am an assistant" into a claim.
void NameIndex::add_from_roster(std::string_view name, Kind kind) {
  const std::string key = phrase_key(name);
  const bool has_letters = key.find_first_not_of("0123456789 ") != std::string::npos;
  if (has_letters && count_characters(name) > 1 && !is_stance_phrase(key)) names_.add(name, kind);
}

// The end of one more part of the name: a number, a version word or a further name.
std::optional<std::size_t> NameIndex::next_part(TokenReader& reader, std::size_t end) const {
  Token part = reader.at(end);
  const bool joined = is_joiner(part);
  if (joined) {
    part = reader.at(part.end);
    if (!part.touches_previous) return std::nullopt;
  } else if (!part.touches_previous) {
    // Swallowing emphasis or quotation marks would leave their partners unmatched.
    const std::string_view gap = reader.text().substr(end, part.begin - end);
    if (gap != "_" && !is_blank(gap)) return std::nullopt;
  }
  if (part.kind == Token::Kind::number) return part.end;
  if (const auto name = names_.match(reader, part); name && name->meaning != Kind::namesake) return name->end;
  if (part.kind != Token::Kind::word) return std::nullopt;
  if (part.touches_previous && !joined) return part.end;  // The "o" of "4o".
  if ((joined || !is_lower_case(reader, part) || part.folded == "mini") && version_words_.match(reader, part))
    return part.end;
  if (part.folded.size() > 1) return std::nullopt;
  const Token number = reader.at(part.end);  // "V3".
  return number.touches_previous && number.kind == Token::Kind::number ? std::optional(number.end) : std::nullopt;
}

std::optional<std::size_t> NameIndex::family_end(TokenReader& reader, const Token& token) const {
  const auto name = names_.match(reader, token);
  return name ? std::optional(name->end) : std::nullopt;
}

bool NameIndex::is_model_id(TokenReader& reader, const Token& token) const {
  const auto id = model_ids_.match(reader, token);
  // With spaces for its hyphens, it may be everyday words.
  return id && reader.text().substr(token.begin, id->end - token.begin).find(' ') == std::string_view::npos;
}

std::optional<NameIndex::Extent> NameIndex::match(TokenReader& reader, const Token& token) const {
  const auto name = names_.match(reader, token);
  if (!name || name->meaning == Kind::namesake) return std::nullopt;
  Extent extent{name->end, name->end};
  while (const auto end = next_part(reader, extent.end)) extent.end = *end;
  if (extent.end > extent.family_end) return extent;
  const bool plain_word = name->meaning == Kind::everyday && is_lower_case(reader, token);
  if (plain_word || name->meaning == Kind::given_name || starts_compound(reader, extent.end)) return std::nullopt;
  return extent;
}

}  // namespace hustings
