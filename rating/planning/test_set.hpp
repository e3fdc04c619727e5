// The items that people and both systems all responded to, and the ways to resample them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rating/labels.hpp"
#include "rating/planning/branch.hpp"
#include "rating/planning/item_score.hpp"

namespace hustings::rating::planning {

// A random stream that is cheap enough to make for each resample.
class Dice {
 public:
  using result_type = std::uint64_t;
  explicit Dice(std::uint64_t seed) : seed_(seed) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return ~result_type{0}; }
  result_type operator()() { return branch(seed_, draws_++); }

  // For a count below 2^32.
  std::size_t below(std::size_t count) { return ((*this)() >> 32) * count >> 32; }

 private:
  std::uint64_t seed_;
  std::uint64_t draws_ = 0;
};

// Where the systems' responses to an item come from, in a resample.
enum class Draw {
  own,       // Each system's own, with replacement.
  pooled,    // Both systems' together, with replacement.
  shuffled,  // Both systems' together, dealt out again.
};

// How much higher an item's lead is for one rater's labels than it would be for the other raters'.
struct RaterEffect {
  std::uint32_t rater = 0;
  std::optional<double> gain;  // None if nobody else labelled it.
};

class TestSet {
 public:
  // The sets share their lists of items and labels. With `numeric`, the labels are numbers.
  TestSet(const Sources<const LabelSet*>& sets, const Scoring& scoring, bool numeric);

  std::size_t items() const { return items_.size(); }
  std::size_t raters() const { return labels_of_rater_.size(); }

  // How many raters with equal workloads would tell as much about people as these do (Kish).
  double effective_raters() const;

  std::size_t responses(std::size_t item, int source) const {
    return items_[item].starts[source + 1] - items_[item].starts[source];
  }

  // Scores items, one at a time. Each thread needs its own.
  class Scorer {
   public:
    Scorer(const TestSet& set, std::uint64_t seed);

    Dice& dice() { return dice_; }

    ItemScore observed(std::size_t item);

    // The humans are resampled within the item too, if the systems are drawn with replacement.
    double lead(std::size_t item, Draw draw);

    // One for each rater who labelled it.
    std::vector<RaterEffect> rater_effects(std::size_t item);

   private:
    using Labels = std::span<const std::uint32_t>;

    void clear(std::size_t item);
    Labels labels(std::size_t item, int first_source, int last_source) const;
    std::vector<double> leads_with_each_label(std::size_t item);
    void count(int source, Labels given);
    void resample(int source, Labels from, std::size_t draws);
    void deal(Labels pool, std::size_t to_a);
    ItemScore score(std::size_t item) const;

    const TestSet& set_;
    Dice dice_;
    Sources<std::vector<int>> counts_;
  };

 private:
  struct Item {
    std::array<std::size_t, 4> starts;  // Of each source's responses, and their end.
    std::size_t first_value;
    std::size_t labels;  // Its own distinct labels, which its responses number from 0. So scores may all differ.
  };

  Scoring scoring_;
  std::vector<Item> items_;
  std::vector<std::uint32_t> labels_;    // For each response.
  std::vector<std::uint32_t> rater_of_;  // Likewise; read only for the humans'.
  std::vector<double> values_;
  std::vector<double> labels_of_rater_;
};

}  // namespace hustings::rating::planning
