#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "server/domain/text/phrase_table.hpp"

namespace hustings {

// Finds the names of models and makers in text, by whole words.
class NameIndex {
 public:
  explicit NameIndex(std::span<const std::string> roster_names);

  // Whether a name could start with this token, which may be unfinished.
  [[nodiscard]] bool may_start(const Token& token) const { return names_.find(token.folded) != nullptr; }

  struct Extent {
    std::size_t family_end;  // After "Claude".
    std::size_t end;         // After "Claude 3.5 Sonnet".
  };

  // The name that starts with the token, if one does.
  [[nodiscard]] std::optional<Extent> match(TokenReader& reader, const Token& token) const;

  // The end of a name that starts with the token, however it is written and whatever it may mean there.
  [[nodiscard]] std::optional<std::size_t> family_end(TokenReader& reader, const Token& token) const;

  // Whether a contestant's name in the form of an id, such as "acme-chat-2", starts with the token.
  [[nodiscard]] bool is_model_id(TokenReader& reader, const Token& token) const;

 private:
  enum class Kind : std::uint8_t { distinctive, everyday, given_name, namesake };

  void add_from_roster(std::string_view name, Kind kind);
  [[nodiscard]] std::optional<std::size_t> next_part(TokenReader& reader, std::size_t end) const;

  PhraseTable<Kind> names_;
  PhraseTable<bool> model_ids_;
  PhraseTable<bool> version_words_;
};

}  // namespace hustings
