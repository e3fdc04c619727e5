#include "rating/summary/largest_difference.hpp"

#include <algorithm>
#include <cmath>

#include "rating/numerics/distributions.hpp"

namespace hustings::rating {

LargestDifference find_largest_difference(const LevelScores& levels, const Matrix& shared_covariance,
                                          const std::vector<Matrix>& among_people, double design_effect) {
  // About that of two votes. It keeps an upset or two, whose chance is far from normal, from looking like evidence.
  constexpr double added_variance = 0.5;
  const auto models = static_cast<std::size_t>(levels.models());
  std::vector<double> all_scores(models);
  Matrix all_people(levels.models(), levels.models());
  for (int l = 0; l < levels.levels(); ++l) {
    add_scaled(all_scores, {levels.scores[l], models}, 1);
    add_scaled(all_people.values(), among_people[l].values(), 1);
  }

  LargestDifference largest;
  double largest_square = 0;
  int tried = 0;
  int heard_levels = 0;
  for (int l = 0; l < levels.levels(); ++l) {
    // A level's departure is its score less `share` times the sum of all levels' scores.
    const Matrix share = levels.information[l] * shared_covariance;
    const Matrix spread = share * all_people;
    const int tried_before = tried;
    for (int m = 0; m < levels.models(); ++m) {
      const auto along_share = [&](const double* row) { return dot({share[m], models}, {row, models}); };
      const double by_model = levels.information[l][m][m] - along_share(levels.information[l][m]);
      if (by_model < 1e-3) continue;
      ++tried;
      const double by_people = among_people[l][m][m] - 2 * along_share(among_people[l][m]) + along_share(spread[m]);
      const double departure = levels.scores[l][m] - along_share(all_scores.data());
      const double square = departure * departure / (std::max(design_effect * by_model, by_people) + added_variance);
      // Mirror images differ only by rounding, and the first is named.
      if (square <= largest_square * (1 + 1e-3)) continue;
      largest_square = square;
      largest = {l, m, departure > 0};
    }
    heard_levels += tried > tried_before;
  }
  // With two levels, or two models, each departure is another's mirror image.
  const double distinct = std::max(1.0, tried / (heard_levels == 2 ? 2.0 : 1.0) / (models == 2 ? 2.0 : 1.0));
  largest.p_value = -std::expm1(distinct * std::log1p(-chi_squared_tail(largest_square, 1)));  // Šidák (1967)
  return largest;
}

}  // namespace hustings::rating
