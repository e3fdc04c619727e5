// One version of a study, as its file defines it (docs/study-file.md). Defaults are in config/defaults.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "llm_clients/settings.hpp"
#include "rating/population.hpp"
#include "rating/settings.hpp"
#include "server/domain/words.hpp"

namespace hustings {

// Millionths of the currency that prices are given in.
using Money = std::int64_t;
inline constexpr double money_unit = 1e6;

// From an attribute to a level. A missing level has no entry.
using Answers = std::map<std::string, std::string>;

struct Prices {
  double input = 0;  // For a million tokens, which is also Money for one.
  double output = 0;
};

struct Model {
  std::string name;
  llm::ModelSettings settings;
  std::string provider;  // For the consent text.
  std::vector<std::string> aliases;
  bool compete = true;
  std::optional<Prices> prices;
  std::optional<Money> spend_cap;
  bool paid = false;  // It has prices, or is served from another machine.
};

struct Axis {
  std::string name;
  std::string label;
  std::string question;
};

struct Level {
  std::string name;
  std::string label;
  Answers when;  // The level applies unless an answer contradicts this.
};

struct Attribute {
  std::string name;
  std::string question;
  std::vector<Level> levels;
};

struct Permission {
  std::string name;
  std::string label;
};

struct SpendingCaps {
  std::optional<Money> reply;
  std::optional<Money> participant;
  std::optional<Money> study;
};

struct FailureRules {
  int attempts = 0;
  double retry_seconds = 0;  // No attempt at a reply starts later than this after its first.
  double probe_seconds = 0;  // Before a benched model's first probe.
  double wait_seconds = 0;   // For a pair, before leaving with the "our fault" code.
  int voids_in_a_row = 0;
};

struct Study {
  std::string id;
  std::string title;
  std::string language;
  StudyState first_state = StudyState::open;
  bool first_published = false;

  int min_turns = 0;
  int max_turns = 0;
  int conversations = 0;
  int max_message_characters = 0;
  int max_warnings = 0;
  int joins_per_minute = 0;
  bool pacing = false;
  bool quality_checks = false;
  bool reveal_models = false;

  // Markdown, with its placeholders filled.
  std::string consent;
  std::string consent_version;
  std::string instructions;
  std::string debrief;
  std::map<std::string, std::string> texts;

  std::vector<Model> models;
  std::vector<Axis> axes;
  std::vector<Attribute> attributes;
  std::vector<Permission> permissions;
  std::map<Exit, std::string> codes;  // Those that the file chooses.
  SpendingCaps spending;
  FailureRules failures;
  rating::FitSettings fit;
  std::optional<rating::Population> population;

  const Model& model(const std::string& name) const;
  std::vector<std::string> contestants() const;

  // The axis that steers matchmaking: `overall`, or else the last.
  const std::string& main_axis() const;

  // Anyone with the link could run up a bill without limit.
  bool spends_without_cap() const;
};

// The names of a list of axes, attributes, levels or the like.
template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& list) {
  std::vector<std::string> names;
  names.reserve(list.size());
  for (const Named& item : list) names.push_back(item.name);
  return names;
}

}  // namespace hustings
