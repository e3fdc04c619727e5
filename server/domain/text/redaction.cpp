#include "server/domain/text/redaction.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "server/domain/text/redaction_rules.hpp"
#include "server/domain/text/unicode.hpp"

namespace hustings {
namespace {

// Full-width forms become plain ones, other digits 0, other letters of spaced scripts x, and the rest a space or #.
char ascii_for(const Character& character) {
  if (character.code < 0x80) return static_cast<char>(character.code);
  if ((character.code >= U'‐' && character.code <= U'—') || character.code == U'−') return '-';
  if (character.code == U'’') return '\'';
  std::string folded;
  append_folded(folded, character.code);
  if (folded.size() == 1 && character.kind != CharacterKind::symbol) return folded[0];
  if (character.code >= U'！' && character.code <= U'～') return static_cast<char>(character.code - U'！' + '!');
  if (character.kind == CharacterKind::digit) return '0';
  if (character.kind == CharacterKind::space) return ' ';
  return character.kind == CharacterKind::letter || character.kind == CharacterKind::mark ? 'x' : '#';
}

// The rules read a copy with one ASCII character for each visible one, and so need know no script.
std::vector<PersonalSpan> spans_by_rule(std::string_view text) {
  std::string ascii;
  std::vector<std::size_t> offsets;
  for (std::size_t at = 0; at < text.size();) {
    const Character character = character_at(text, at);
    if (character.kind != CharacterKind::invisible) {
      ascii += ascii_for(character);
      offsets.push_back(at);
    }
    at += character.bytes;
  }
  offsets.push_back(text.size());

  auto spans = find_personal_spans(ascii);
  for (PersonalSpan& span : spans) span = {offsets[span.start], offsets[span.end], span.marker};
  return spans;
}

std::string without_spans(std::string_view text, std::vector<PersonalSpan> spans, const MarkFinder& marks) {
  std::ranges::copy(marks.find(text), std::back_inserter(spans));
  std::string redacted;
  std::size_t copied = 0;
  for (const PersonalSpan& span : merged_spans(std::move(spans))) {
    redacted.append(text.substr(copied, span.start - copied)).append(span.marker);
    copied = span.end;
  }
  return redacted.append(text.substr(copied));
}

}  // namespace

std::vector<Turn> redact(const std::vector<Turn>& turns, const Marks& marks) {
  constexpr std::size_t longest_echo = 200;
  MarkFinder finder;
  for (const Mark& mark : marks) finder.add(mark, mark.marker != "[detail]");
  std::vector<std::vector<PersonalSpan>> found;
  // Of the rules that replies are held to. The first three could be anyone's, even if no message gave them.
  std::set<std::string_view> kinds{"[email]", "[phone]", "[card]"};
  for (const Turn& turn : turns) {
    for (const auto& [start, end, marker] : found.emplace_back(spans_by_rule(turn.text))) {
      kinds.insert(marker);
      if (end - start <= longest_echo)
        finder.add({turn.text.substr(start, end - start), marker}, marker == std::string_view("[name]"));
    }
  }
  kinds.erase("[link]");  // The reply's other links are its own.
  std::vector<Turn> redacted;
  for (std::size_t i = 0; i < turns.size(); ++i) {
    Turn& turn = redacted.emplace_back(turns[i]);
    turn.text = without_spans(turn.text, found[i], finder);
    for (Reply& reply : turn.replies) {
      auto spans = spans_by_rule(reply.text);
      std::erase_if(spans, [&](const PersonalSpan& span) { return !kinds.contains(span.marker); });
      reply.text = without_spans(reply.text, std::move(spans), finder);
    }
  }
  return redacted;
}

void count_markers(const std::vector<Turn>& turns, Redactions& counts) {
  constexpr std::array markers{"[account]",      "[address]", "[card]",  "[date]",     "[detail]",  "[email]",
                               "[handle]",       "[id]",      "[ip]",    "[link]",     "[name]",    "[number]",
                               "[organisation]", "[phone]",   "[place]", "[postcode]", "[removed]", "[secret]"};
  for (const Turn& turn : turns) {
    for (const std::string* text : {&turn.text, &turn.replies[0].text, &turn.replies[1].text}) {
      for (const char* marker : markers) {
        for (auto at = text->find(marker); at != text->npos; at = text->find(marker, at + 1)) ++counts[marker];
      }
    }
  }
}

}  // namespace hustings
