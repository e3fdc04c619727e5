// Whether system A is closer to people's labels than system B, on one real test set.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "rating/labels.hpp"
#include "rating/planning/hooks.hpp"
#include "rating/planning/metric.hpp"

namespace hustings::rating::planning {

enum class Test {
  calibrated,  // The observed score against the pooled bootstrap and against sign flips; it must beat both.
  published,   // Wein et al. 2023: resampled scores against the pooled bootstrap.
  sign_flip,
};

constexpr auto words(Test /*set*/) { return std::array{"calibrated", "published", "sign_flip"}; }

inline constexpr int fewest_resamples = 99;
inline constexpr int most_resamples = 100'000;

struct ComparisonSettings {
  Metric metric = Metric::tv;
  bool numeric = false;  // Whether labels are numbers on a scale, rather than categories.
  Test test = Test::calibrated;
  bool two_sided = false;
  // Whether the claim is about people like the raters, and not about these raters alone. It takes two named raters.
  bool resample_raters = true;
  int resamples = 10'000;
  double smoothing = usual_smoothing;
  std::uint64_t seed = 1;
};

struct Comparison {
  std::size_t items = 0;             // With a response from all three sources.
  Sources<std::size_t> missing{};    // Of the other items, how many each source lacks.
  Sources<std::size_t> responses{};  // To the items that count.
  std::size_t raters = 0;
  bool raters_resampled = false;

  double a = 0;  // Each system's own mean, as in ItemScore.
  double b = 0;
  double effect = 0;

  // More responses come closer to people by chance alone. These are the items where the systems gave different
  // numbers, and the effect that this would give two systems that were the same. The tests allow for it.
  std::size_t uneven_items = 0;
  double uneven_effect = 0;

  double p_value = 1;
  bool favours_a = true;  // Which tail is the smaller.
  // The parts of the calibrated test.
  std::optional<double> p_pooled;
  std::optional<double> p_sign_flip;

  struct Spread {
    double low = 0;  // Of the 95% interval.
    double high = 0;
    double power = 0;  // The chance that a new test set of this size is significant, if this effect is the true one.

    bool operator==(const Spread&) const = default;
  };
  std::optional<Spread> spread;
  std::string why_no_spread;

  bool operator==(const Comparison&) const = default;
};

// Throws BadInput.
void check(const ComparisonSettings& settings);

// The sets share their lists of items and labels. Throws BadInput or Stopped.
Comparison compare(const LabelSet& humans, const LabelSet& a, const LabelSet& b, ComparisonSettings settings,
                   const Hooks& hooks = {});

}  // namespace hustings::rating::planning
