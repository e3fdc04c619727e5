#include "server/domain/text/marks.hpp"

#include <algorithm>
#include <array>

#include "server/domain/text/unicode.hpp"

namespace hustings {
namespace {

struct MarkWord {
  std::size_t start = 0;
  std::size_t end = 0;
  std::string folded;
  bool capital = false;  // Or of a script that has none.
};

// Where a script has no spaces, each character stands for a word.
std::vector<MarkWord> mark_words_of(std::string_view text) {
  std::vector<MarkWord> words;
  bool within_word = false;
  for (std::size_t at = 0; at < text.size();) {
    const auto [code, bytes, kind] = character_at(text, at);
    const bool alone = kind == CharacterKind::unspaced_letter || kind == CharacterKind::syllable;
    if (kind == CharacterKind::space || kind == CharacterKind::symbol) {
      within_word = false;
    } else if (kind != CharacterKind::invisible) {
      if (!within_word || alone) words.push_back({.start = at, .capital = !is_lower_case(code)});
      append_folded(words.back().folded, code);
      words.back().end = at + bytes;
      within_word = !alone;
    }
    at += bytes;
  }
  return words;
}

bool is_telling(const std::string& word, std::size_t shortest) {
  constexpr std::array joining{"the", "and", "for", "our", "his",  "her",  "mr",  "mrs",
                               "ms",  "dr",  "my",  "of",  "near", "from", "with"};
  return count_characters(word) >= shortest && word.find_first_not_of("0123456789") != word.npos &&
         std::ranges::count(joining, word) == 0;
}

}  // namespace

void MarkFinder::add(const Mark& mark, bool and_parts) {
  std::string whole;
  const bool is_name = mark.marker == "[name]";
  const auto words = mark_words_of(mark.text);
  for (std::size_t i = 0; i < words.size(); ++i) {
    whole += words[i].folded;
    if (!and_parts) continue;
    // Where there are no spaces, a part of a name is two characters in a row.
    const bool unspaced = is_name && i > 0 && words[i - 1].end == words[i].start;
    const std::string part = unspaced ? words[i - 1].folded + words[i].folded : words[i].folded;
    // In lower case, a short part, or one of a firm or a place, is more likely an everyday word.
    if (is_telling(part, is_name ? 2 : 3)) entries_.emplace(part, Entry{mark.marker, !is_name || !is_telling(part, 3)});
  }
  if (!whole.empty()) entries_[whole] = {mark.marker, false};
}

std::vector<PersonalSpan> MarkFinder::find(std::string_view text) const {
  std::vector<PersonalSpan> spans;
  if (entries_.empty()) return spans;
  const auto words = mark_words_of(text);
  for (std::size_t first = 0; first < words.size(); ++first) {
    std::string run;
    for (std::size_t last = first; last < words.size(); ++last) {
      run += words[last].folded;
      const auto entry = entries_.lower_bound(run);
      if (entry == entries_.end() || !entry->first.starts_with(run)) break;
      if (entry->first == run && (words[first].capital || !entry->second.needs_capital))
        spans.push_back({words[first].start, words[last].end, entry->second.marker.c_str()});
    }
  }
  return merged_spans(std::move(spans));
}

}  // namespace hustings
