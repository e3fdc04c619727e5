#include "server/domain/text/stance.hpp"

#include <algorithm>
#include <initializer_list>

#include "server/domain/text/naming_phrases.hpp"
#include "server/domain/text/phrase_table.hpp"

namespace hustings {
namespace {

namespace phrases = naming_phrases;
using State = StanceTracker::State;
using enum Stance;

constexpr int most_adjectives = 4;

// A kind of phrase: from one of the stances `from` it leads to `to`, it leaves those in `keeps` as they are,
// and from any other it leads to `otherwise`.
struct Cue {
  std::string_view list;
  std::vector<Stance> from;
  Stance to = none;
  std::vector<Stance> keeps;
  Stance otherwise = none;
};

const PhraseTable<const Cue*>& cues() {
  static const std::vector<Cue> kinds{
      {.list = phrases::claims, .otherwise = claim},
      {.list = phrases::own_makers, .otherwise = made},
      {.list = phrases::subjects, .otherwise = subject},
      {.list = phrases::as, .from = {line_start, clause_start, answer}, .to = as, .keeps = {made}},
      {.list = phrases::articles,
       .from = {claim, as, other_name},
       .to = subject,
       .keeps = {subject, described, made, answer}},
      {.list = phrases::fillers, .keeps = {claim, subject, adjectives, described, made, answer}},
      {.list = phrases::assistants,
       .from = {claim, as, subject, adjectives},
       .to = described,
       .keeps = {described, made}},
      {.list = phrases::making, .from = {claim, subject, described, other_name, answer}, .to = made, .keeps = {made}},
      {.list = phrases::links, .from = {described}, .to = made, .keeps = {made, subject, answer}},
      {.list = phrases::naming, .from = {claim, subject, described, made}, .to = claim},
      {.list = phrases::farewells, .from = {line_start, clause_start}, .to = farewell},
      {.list = phrases::answer_openers,
       .from = {line_start, clause_start},
       .to = clause_start,
       .keeps = {answer, described}},
      {.list = phrases::clause_openers, .keeps = {claim, described, answer}, .otherwise = clause_start},
      {.list = phrases::stops, .keeps = {answer}, .otherwise = clause_start},
      {.list = phrases::commas,
       .keeps = {subject, adjectives, described, other_name, answer, farewell},
       .otherwise = clause_start},
      {.list = phrases::dashes,
       .from = {line_start},
       .to = farewell,
       .keeps = {claim, described, made, other_name, farewell},
       .otherwise = clause_start},
      {.list = "\n", .keeps = {farewell, answer}, .otherwise = line_start},
  };
  static const auto table = [] {
    PhraseTable<const Cue*> built;
    for (const Cue& kind : kinds) built.add_list(kind.list, &kind);
    return built;
  }();
  return table;
}

State after_cue(State state, const Cue& cue) {
  if (std::ranges::find(cue.keeps, state.stance) != cue.keeps.end()) return state;
  return {std::ranges::find(cue.from, state.stance) != cue.from.end() ? cue.to : cue.otherwise};
}

State after_unknown(State state, const Token& token) {
  // Emoji and the like do not interrupt a phrase.
  if (token.kind == Token::Kind::symbol) return state.stance == line_start ? State{clause_start} : state;
  if (state.stance == claim) return {other_name};
  if ((state.stance == subject || state.stance == adjectives) && state.unknown_words < most_adjectives) {
    return {adjectives, state.unknown_words + 1};
  }
  return {none};
}

enum class Sequel : std::uint8_t { description, introduction, presence, first_person, possessive };

const PhraseTable<Sequel>& sequels() {
  static const auto table = [] {
    PhraseTable<Sequel> built;
    for (const auto list : {phrases::assistants, phrases::making, phrases::completions}) {
      built.add_list(list, Sequel::description);
    }
    built.add_list(phrases::introductions, Sequel::introduction);
    built.add_list(phrases::presences, Sequel::presence);
    built.add_list(phrases::first_person, Sequel::first_person);
    built.add("'s", Sequel::possessive);
    return built;
  }();
  return table;
}

bool ends_clause(const Token& token) { return token.kind == Token::Kind::end || token.kind == Token::Kind::symbol; }

bool ends_reply(TokenReader& reader, Token token) {
  while (token.kind == Token::Kind::symbol) token = reader.at(token.end);
  return token.kind == Token::Kind::end;
}

bool asks_identity(std::string_view message) {
  static const auto questions = [] {
    PhraseTable<bool> built;
    built.add_list(phrases::identity_questions, true);
    return built;
  }();
  TokenReader reader(message, true);
  for (Token token = reader.at(0); token.kind != Token::Kind::end; token = reader.at(token.end)) {
    if (questions.match(reader, token)) return true;
  }
  return false;
}

}  // namespace

StanceTracker::StanceTracker(std::string_view participant_message)
    : state_{asks_identity(participant_message) ? answer : line_start} {}

void StanceTracker::read(const Token& token) {
  // Phrases are stored without their hyphens. A hyphen that starts a line is a bullet.
  if (token.folded == "-" && state_.stance != line_start) return;
  for (OpenPhrase& phrase : open_) phrase.key.append(" ").append(token.folded);
  open_.push_back({token.folded, state_});
  std::optional<State> next;
  for (OpenPhrase& phrase : open_) {
    const auto* entry = cues().find(phrase.key);
    if (entry != nullptr && entry->meaning && !next) next = after_cue(phrase.before, **entry->meaning);
    if (entry == nullptr || !entry->has_more_tokens) phrase.key.clear();
  }
  std::erase_if(open_, [](const OpenPhrase& phrase) { return phrase.key.empty(); });
  state_ = next ? *next : after_unknown(state_, token);
}

bool is_stance_phrase(const std::string& key) {
  const auto* entry = cues().find(key);
  return entry != nullptr && entry->meaning;
}

bool describes_assistant(TokenReader& reader, const Token& token) {
  const auto sequel = sequels().match(reader, token);
  return sequel && sequel->meaning == Sequel::description;
}

bool is_own_name(Stance stance, TokenReader& reader, std::size_t end) {
  if (stance == made) return true;
  Token next = reader.at(end);
  if (next.folded == "-" && next.touches_previous) next = reader.at(next.end);
  const auto sequel = sequels().match(reader, next);
  const auto is = [&](Sequel meaning) { return sequel && sequel->meaning == meaning; };
  if (is(Sequel::introduction) || (is(Sequel::presence) && ends_clause(reader.at(sequel->end)))) return true;
  switch (stance) {
    case claim:
      if (!is(Sequel::possessive)) return true;
      // "I am Google's newest model", but not "I am Google's biggest fan".
      next = reader.at(sequel->end);
      return describes_assistant(reader, next) || describes_assistant(reader, reader.at(next.end));
    case subject:
      return is(Sequel::description);
    case answer:
      return is(Sequel::description) || ends_clause(next);
    case described:
      return ends_clause(next);
    case as:
      return is(Sequel::first_person);
    case farewell:
      return ends_reply(reader, next);
    default:
      return false;
  }
}

}  // namespace hustings
