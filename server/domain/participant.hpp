#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/domain/study.hpp"
#include "server/support/clock.hpp"

namespace hustings {

// After this long without a step, a person's conversation counts as abandoned and their allowance is lent to others.
inline constexpr Time idle_limit = 60 * 60 * 1000;

struct Participant {
  std::int64_t id = 0;
  std::string study;
  ParticipantState state = ParticipantState::active;
  std::optional<Exit> exit;
  int done = 0;
  int warnings = 0;
  int voids_in_a_row = 0;
  Time active_at = 0;
  std::optional<Time> waiting_since;  // For a pair.
  Money spent = 0;
  Money reserved = 0;  // The allowance set aside for them under the study's cap, spent or not.

  bool active() const { return state == ParticipantState::active; }

  // Does nothing to someone who has already left.
  void leave(Exit how);
};

// What a person sends to join.
struct Application {
  std::optional<std::string> consent_version;
  Answers attributes;
  std::vector<std::string> permissions;
};

// Throws a Refusal unless it answers this study's questionnaire.
void check_application(const Study& study, const Application& application);

}  // namespace hustings
