#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "server/domain/text/tokens.hpp"
#include "server/domain/text/word_list.hpp"

namespace hustings {

// Phrases and their meanings, found by phrase_key(). It also knows how each phrase starts,
// so that a search can stop, and held text be released, at the first letter that fits none.
template <typename Meaning>
class PhraseTable {
 public:
  struct Entry {
    std::optional<Meaning> meaning;  // Empty if the key only starts a phrase.
    bool has_more_tokens = false;
  };

  void add(std::string_view phrase, Meaning meaning) {
    const std::string key = phrase_key(phrase);
    for (std::size_t size = 1; size < key.size(); ++size) {
      entries_[key.substr(0, size)].has_more_tokens |= key[size] == ' ';
    }
    entries_[key].meaning = meaning;
  }

  void add_list(std::string_view list, Meaning meaning) {
    for (const std::string_view phrase : entries(list)) add(phrase, meaning);
  }

  // Null if no phrase starts with these bytes.
  [[nodiscard]] const Entry* find(const std::string& key) const {
    const auto found = entries_.find(key);
    return found == entries_.end() ? nullptr : &found->second;
  }

  struct Match {
    Meaning meaning;
    std::size_t end;
  };

  // The longest phrase that starts with the token.
  [[nodiscard]] std::optional<Match> match(TokenReader& reader, Token token) const {
    std::optional<Match> longest;
    std::string key = token.folded;
    while (const Entry* entry = find(key)) {
      if (entry->meaning) longest = Match{*entry->meaning, token.end};
      if (!entry->has_more_tokens) break;
      token = reader.at(token.end);
      if (is_joiner(token)) {
        token = reader.at(token.end);
        if (!token.touches_previous) break;
      }
      key += ' ';
      key += token.folded;
    }
    return longest;
  }

 private:
  std::unordered_map<std::string, Entry> entries_;
};

}  // namespace hustings
