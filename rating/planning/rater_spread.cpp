#include "rating/planning/rater_spread.hpp"

#include <numeric>

namespace hustings::rating::planning {

RaterSpread jackknife_raters(const TestSet& set, const std::vector<double>& leads, const Workers& workers) {
  struct Influence {
    double sum = 0;  // Of the changes in the items' leads.
    double squares = 0;
    double lost_items = 0;
  };
  const auto items = static_cast<double>(leads.size());
  const double score = std::accumulate(leads.begin(), leads.end(), 0.0) / items;
  std::vector<Influence> raters(set.raters());
  TestSet::Scorer scorer(set, 0);
  for (std::size_t item = 0; item < leads.size(); ++item) {
    workers.check_stop();
    for (const auto& [rater, gain] : scorer.rater_effects(item)) {
      const double change = gain.value_or(leads[item] - score);
      raters[rater].sum += change;
      raters[rater].squares += change * change;
      raters[rater].lost_items += gain ? 0 : 1;
    }
  }
  const auto count = static_cast<double>(raters.size());
  RaterSpread spread;
  for (const auto& [sum, squares, lost_items] : raters) {
    const double scale = (count - 1) / count / ((items - lost_items) * (items - lost_items));
    spread.whole += scale * sum * sum;
    spread.within_items += scale * squares;
  }
  return spread;
}

}  // namespace hustings::rating::planning
