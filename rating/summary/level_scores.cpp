#include "rating/summary/level_scores.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "rating/numerics/exact_sums.hpp"

namespace hustings::rating {

LevelScores::LevelScores(const Design& design, const Tally& tally, const Parameters& at, std::size_t factor)
    : scores(design.factors[factor].size(), design.model_count()),
      information(levels(), Matrix(models(), models())),
      cell_information(design.cells.size()),
      design_(design),
      tally_(tally),
      factor_(factor),
      chances_(chances_at(at, design, tally)) {
  for (std::size_t i = 0; i < tally.entries.size(); ++i) {
    const Entry& entry = tally.entries[i];
    const double amount = entry.total() * chances_[i].skill_information();
    cell_information[entry.cell] += amount;
    const int level = level_of(entry);
    if (level == missing_level) continue;
    scores[level][entry.a] += chances_[i].skill_score(entry);
    scores[level][entry.b] -= chances_[i].skill_score(entry);
    add_comparison(information[level], entry.a, entry.b, amount);
  }
}

void LevelScores::for_each_person(const Visit& visit) const {
  std::vector<double> all_information(models());
  for (const Matrix& level : information) {
    for (int m = 0; m < models(); ++m) all_information[m] += level[m][m];
  }
  std::vector<double> own_information(models());  // Above zero for each model in `seen`.
  std::vector<double> sums(models());
  std::vector<int> seen;
  std::vector<double> own_scores;
  std::vector<Ballot> own;

  const auto share_of = [&](int model) { return own_information[model] / all_information[model]; };
  const auto visit_level = [&](int level) {
    seen.clear();
    own_scores.clear();
    for (const Ballot& ballot : own) {
      const Entry& entry = tally_.entries[ballot.entry];
      const double amount = ballot.count * on_grid(chances_[ballot.entry].skill_information() + 1e-9);
      for (const int model : {entry.a, entry.b}) {
        if (own_information[model] == 0) seen.push_back(model);
        own_information[model] += amount;
      }
    }
    for (const Ballot& ballot : own) {
      const Entry& entry = tally_.entries[ballot.entry];
      // The fit has followed this person by their share of a model's votes, which shrinks their score as much.
      const double left = std::max(0.25, 1 - std::max(share_of(entry.a), share_of(entry.b)));
      const double score = ballot.count * on_grid(chances_[ballot.entry].skill_score(ballot.outcome) / left);
      sums[entry.a] += score;
      sums[entry.b] -= score;
    }
    for (const int model : seen) {
      own_scores.push_back(std::exchange(sums[model], 0));
      own_information[model] = 0;
    }
    visit(level, seen, own_scores);
  };

  std::vector<int> own_levels;
  tally_.for_each_participant([&](std::span<const Ballot> ballots) {
    // An attribute of the prompt, such as its topic, puts one person in several levels.
    own_levels.assign(1, missing_level);
    for (const Ballot& first : ballots) {
      const int level = level_of(tally_.entries[first.entry]);
      if (std::ranges::count(own_levels, level) > 0) continue;
      own_levels.push_back(level);
      own.clear();
      std::ranges::copy_if(ballots, std::back_inserter(own),
                           [&](const Ballot& ballot) { return level_of(tally_.entries[ballot.entry]) == level; });
      visit_level(level);
    }
  });
}

std::vector<Matrix> LevelScores::covariances_among_people() const {
  std::vector<Matrix> covariances(levels(), Matrix(models(), models()));
  for_each_person([&](int level, std::span<const int> seen, std::span<const double> own) {
    for (std::size_t i = 0; i < seen.size(); ++i) {
      double* const row = covariances[level][seen[i]];
      for (std::size_t j = 0; j < seen.size(); ++j) row[seen[j]] += on_grid(own[i] * own[j]);
    }
  });
  for (const Ballot& ballot : tally_.for_each_participant([](auto) {})) {
    const Entry& entry = tally_.entries[ballot.entry];
    if (level_of(entry) == missing_level) continue;
    add_comparison(covariances[level_of(entry)], entry.a, entry.b,
                   ballot.count * on_grid(chances_[ballot.entry].skill_information()));
  }
  return covariances;
}

}  // namespace hustings::rating
