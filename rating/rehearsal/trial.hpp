// One simulated study, from the first arrival to the last fit.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "rating/rehearsal/scenario.hpp"
#include "rating/rehearsal/truth.hpp"

namespace hustings::rating {

// The margin of a board that says nothing, because votes do not link all its models.
inline constexpr double no_margin = 50;

// What the trials of one scenario share. The scenario must outlive it. Throws BadInput as plant() does.
struct Stage {
  explicit Stage(const Scenario& played);

  const Scenario& scenario;
  Truth truth;
  FitSettings settings;
  FitSettings look_settings;  // For the stopping rule, which reads only the board of `all`.
  std::string factor;         // Whose p-value tests the group, or empty.
  std::vector<std::string> strata;
  std::vector<std::vector<bool>> members;                // For each stratum, then each cell.
  std::vector<bool> in_group;                            // For each cell.
  std::vector<std::vector<std::string>> strata_of_cell;  // As the matchmaker is told them.
};

// Margins are half of a 95% interval, in points.
struct StratumTrial {
  double people = 0;  // Who finish.
  double votes = 0;
  double margin = no_margin;  // The median model's.
  double widest_margin = no_margin;
  double margin_alone = no_margin;  // From its own weighted votes, with nothing borrowed from other strata.
  std::optional<double> covered;    // The share of models whose interval holds their true win rate.
};

struct Stop {
  int people = 0;  // Admitted by then, and going on to finish.
  int judgments = 0;
  bool wrong_leader = false;
};

struct Trial {
  int finishers = 0;
  int dropped_out = 0;
  int screened_out = 0;
  int judgments = 0;
  std::vector<double> plays;  // Each model's conversations, most first. An abandoned one counts half.
  bool linked = false;
  bool found_best = false;
  bool sure_of_best = false;  // Found, with a P(best) of 95% or more.
  bool found_difference = false;
  std::vector<StratumTrial> strata;
  std::optional<Stop> stop;
};

// With `watched`, notes where the stopping rule is first met; the trial goes on to its full size all the same.
// The result depends on nothing but the stage, size and number. Throws FitStopped.
Trial run_trial(const Stage& stage, int people, int number, bool watched, const std::stop_token& stop);

}  // namespace hustings::rating
