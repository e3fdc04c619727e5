#include "rating/findings/verdict.hpp"

#include <doctest/doctest.h>

namespace hustings::rating::testing {
namespace {

StratumResult board_with_chances(const std::vector<double>& chances) {
  StratumResult board;
  for (const double chance : chances) {
    const auto name = static_cast<char>('A' + board.models.size());
    board.models.push_back({.model = {name}, .p_best = chance, .rank_low = chance > 0.025 ? 1 : 2});
  }
  return board;
}

const Attendance well_attended{.votes = 900, .people = 300};

}  // namespace

TEST_CASE("a verdict claims no more than the leader's chance supports") {
  const auto verdict = [](const std::vector<double>& chances) {
    return verdict_on(board_with_chances(chances), well_attended, {});
  };
  CHECK((verdict({0.95, 0.05}).ranks_first() && verdict({0.95, 0.05}).leader == "A"));
  CHECK(verdict({0.9499, 0.0501}).code == VerdictCode::likely);
  CHECK(verdict({0.75, 0.25}).code == VerdictCode::likely);
  CHECK(verdict({0.7499, 0.2501}).code == VerdictCode::open);
  CHECK(verdict({0.6, 0.29, 0.01, 0.1}).rivals == std::vector<std::string>{"B", "D"});
  CHECK(verdict({0.94, 0.019, 0.022, 0.019}).rivals == std::vector<std::string>{"C"});
}

TEST_CASE("a caveat withholds a verdict, or leaves first place unsettled") {
  StratumResult board = board_with_chances({1, 0, 1, 0});
  const auto withheld_by = [&](const Attendance& attendance, const FitFaults& faults = {}) {
    return verdict_on(board, attendance, faults).withheld_by();
  };
  CHECK(withheld_by({}) == Caveat::no_votes);
  CHECK(withheld_by({.votes = 900, .people = 29}) == Caveat::few_people);
  CHECK(!withheld_by({.votes = 900, .people = 30}));
  CHECK(withheld_by({.votes = 29, .unnamed_votes = 29}) == Caveat::few_votes);
  for (const Caveat caveat : {Caveat::not_converged, Caveat::few_conversations})
    CHECK(withheld_by(well_attended, {{caveat}}) == caveat);

  const Attendance unheard{.votes = 900, .people = 300, .unheard_share = 0.6};
  CHECK(withheld_by(unheard) == Caveat::mostly_unheard);
  CHECK(verdict_on(board, unheard, {}, Weighting::sample).ranks_first());
  CHECK(verdict_on(board, well_attended, {{Caveat::narrow_intervals}}).code == VerdictCode::unsettled);

  board.models[2].component = board.models[3].component = 1;
  const Verdict apart = verdict_on(board, well_attended, {});
  CHECK((apart.code == VerdictCode::first && apart.linked == 2 && apart.rivals.empty() && !apart.ranks_first()));
  board.models[0].provisional = true;
  CHECK(verdict_on(board, well_attended, {}).caveat == Caveat::provisional_leader);
}

}  // namespace hustings::rating::testing
