#include "rating/summary/strata.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace hustings::rating {

Stratum make_stratum(const Design& design, const std::vector<Condition>& conditions) {
  Stratum stratum{
      .name = stratum_name(conditions), .cells = std::vector<int>(design.cells.size()), .conditions = conditions};
  std::iota(stratum.cells.begin(), stratum.cells.end(), 0);
  for (const Condition& condition : conditions) {
    const auto attribute = std::ranges::find(design.attributes, condition.attribute, &Attribute::name);
    if (attribute == design.attributes.end())
      throw BadInput("the fit has no attribute \"" + condition.attribute + "\"");
    const auto column = attribute - design.attributes.begin();
    const auto level = std::ranges::find(attribute->levels, condition.level) - attribute->levels.begin();
    std::erase_if(stratum.cells, [&](int cell) { return design.cells[cell].levels[column] != level; });
  }
  for (const int cell : stratum.cells) stratum.weight += design.cells[cell].weight;
  return stratum;
}

std::vector<Stratum> list_strata(const Design& design, const std::vector<std::string>& extra) {
  std::vector<Stratum> strata;
  const auto add = [&](const std::vector<Condition>& conditions) {
    if (std::ranges::find(strata, stratum_name(conditions), &Stratum::name) != strata.end()) return;
    strata.push_back(make_stratum(design, conditions));
  };
  add({});
  for (const Factor& factor : design.factors) {
    for (int level = 0; level < factor.size(); ++level) add(design.conditions(factor, level));
  }
  for (const auto& name : extra) add(parse_stratum(name));
  return strata;
}

std::vector<std::vector<int>> strata_of_cells(const Design& design, const std::vector<Stratum>& strata) {
  std::vector<std::vector<int>> holders(design.cells.size());
  for (std::size_t s = 0; s < strata.size(); ++s) {
    for (const int cell : strata[s].cells) holders[cell].push_back(static_cast<int>(s));
  }
  return holders;
}

std::vector<double> row_shares(const Design& design, const Stratum& stratum) {
  std::vector<double> shares(design.rows);
  for (const int cell : stratum.cells) {
    for (const int row : design.cells[cell].rows) shares[row] += design.cells[cell].weight / stratum.weight;
  }
  return shares;
}

std::vector<Turnout> count_turnout(const Design& design, const Tally& tally, const std::vector<Stratum>& strata) {
  const auto holders = strata_of_cells(design, strata);
  const Turnout nobody{.votes_of_model = std::vector<std::int64_t>(design.models.size())};
  std::vector<Turnout> turnouts(strata.size(), nobody);

  Turnout cell = nobody;
  for (std::size_t i = 0; i < tally.entries.size(); ++i) {
    const Entry& entry = tally.entries[i];
    const auto votes = static_cast<std::int64_t>(entry.total());
    cell.votes += votes;
    cell.ties += static_cast<std::int64_t>(entry.ties());
    cell.votes_of_model[entry.a] += votes;
    cell.votes_of_model[entry.b] += votes;
    if (i + 1 < tally.entries.size() && tally.entries[i + 1].cell == entry.cell) continue;
    for (const int s : holders[entry.cell]) {
      turnouts[s].votes += cell.votes;
      turnouts[s].ties += cell.ties;
      for (std::size_t m = 0; m < design.models.size(); ++m) turnouts[s].votes_of_model[m] += cell.votes_of_model[m];
    }
    cell = nobody;
  }

  if (tally.ballots.empty() || tally.ballots.front().participant == no_participant) return turnouts;
  for (Turnout& turnout : turnouts) turnout.participants = 0;
  // A participant's votes may lie in several cells, so each stratum remembers whom it counted last.
  std::vector<std::uint32_t> counted(strata.size(), no_participant);
  tally.for_each_participant([&](std::span<const Ballot> ballots) {
    const bool one_cell = tally.entries[ballots.front().entry].cell == tally.entries[ballots.back().entry].cell;
    for (const Ballot& ballot : one_cell ? ballots.first(1) : ballots) {
      for (const int s : holders[tally.entries[ballot.entry].cell]) {
        turnouts[s].participants =
            turnouts[s].participants.value() + (std::exchange(counted[s], ballot.participant) != ballot.participant);
      }
    }
  });
  return turnouts;
}

}  // namespace hustings::rating
