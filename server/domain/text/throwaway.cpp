#include "server/domain/text/throwaway.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "server/domain/text/throwaway_words.hpp"
#include "server/domain/text/unicode.hpp"
#include "server/domain/text/word_list.hpp"

namespace hustings {
namespace {

constexpr auto npos = std::string_view::npos;

std::vector<std::string> fold_list(std::string_view list) {
  std::vector<std::string> folded;
  for (const std::string_view entry : entries(list)) folded.push_back(fold_words(entry));
  return folded;
}

// Whether the text is throwaway words and nothing else, allowing a drawn-out ending ("hiii").
bool only_throwaway_words(std::string_view folded) {
  static const auto words = fold_list(throwaway_words);
  std::vector<bool> reached(folded.size() + 1);
  reached[0] = true;
  for (std::size_t at = 0; at < folded.size(); ++at) {
    if (!reached[at]) continue;
    if (at > 0 && folded[at] == folded[at - 1]) reached[at + 1] = true;
    for (const std::string& word : words) {
      if (folded.substr(at).starts_with(word)) reached[at + word.size()] = true;
    }
  }
  return reached.back();
}

// Up to four characters, three times or more: "aaa", "hahaha".
bool repeats_itself(std::string_view folded) {
  for (std::size_t characters = 1; characters <= 4; ++characters) {
    const std::size_t unit = advance_characters(folded, 0, characters);
    if (folded.size() >= 3 * unit && folded.starts_with(folded.substr(unit))) return true;
  }
  return false;
}

bool is_mashing(std::string_view word) {
  static const auto rows = fold_list(keyboard_rows);
  if (count_characters(word) < 4) return false;
  const auto along = [&](const std::string& row) {
    return row.find(word) != npos || row.find(std::string(word.rbegin(), word.rend())) != npos;
  };
  if (std::ranges::any_of(rows, along)) return true;
  if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyz") != npos) return false;
  // Fingers rest on the home row, whose consonants no word strings together for long.
  std::size_t run = 0;
  for (const char letter : word) {
    run = std::string_view("sdfghjkl").find(letter) == npos ? 0 : run + 1;
    if (run == 5) return true;
  }
  const bool home_row_only = word.find_first_not_of("asdfghjkl") == npos;
  return word.size() >= 8 && (word.find_first_of("aeiouy") == npos || (home_row_only && word.find('j') != npos));
}

bool only_mashing(std::string_view text) {
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(" \t\n;"), text.size());
    const std::string word = fold_words(text.substr(0, end));
    if (!word.empty() && !only_throwaway_words(word) && !is_mashing(word)) return false;
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return true;
}

bool is_arithmetic(std::string_view text) {
  const bool has_operator = text.find_first_of("+-*/^=%") != npos || text.find("×") != npos || text.find("÷") != npos;
  return has_operator && text.find_first_of("0123456789") != npos;
}

// One Han character can be a topic. One letter cannot.
bool is_single_letter(std::string_view folded) {
  return count_characters(folded) == 1 && character_at(folded, 0).kind != CharacterKind::syllable;
}

}  // namespace

bool is_throwaway(std::string_view text) {
  static const auto real_words = fold_list(words_like_mashing);
  const std::string folded = fold_words(text);
  if (is_arithmetic(text) || std::ranges::find(real_words, folded) != real_words.end()) return false;
  return only_throwaway_words(folded) || is_single_letter(folded) || repeats_itself(folded) || only_mashing(text);
}

}  // namespace hustings
