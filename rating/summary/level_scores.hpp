#pragma once

#include <functional>
#include <span>
#include <vector>

#include "rating/model/parameters.hpp"

namespace hustings::rating {

// What the votes in each level of one factor say about the skills, at a fit in which the levels do not differ.
class LevelScores {
 public:
  // One person's summed score in one level. It is zero outside `models`.
  using Visit = std::function<void(int level, std::span<const int> models, std::span<const double> scores)>;

  LevelScores(const Design& design, const Tally& tally, const Parameters& at, std::size_t factor);

  int levels() const { return scores.rows(); }
  int models() const { return scores.columns(); }

  void for_each_person(const Visit& visit) const;

  // Each level's covariance of scores, as the people in it vary. Votes of nobody count as independent.
  std::vector<Matrix> covariances_among_people() const;

  Matrix scores;  // By level and model.
  std::vector<Matrix> information;
  std::vector<double> cell_information;

 private:
  int level_of(const Entry& entry) const { return design_.cells[entry.cell].level_of_factor[factor_]; }

  const Design& design_;
  const Tally& tally_;
  std::size_t factor_;
  std::vector<Chances> chances_;
};

}  // namespace hustings::rating
