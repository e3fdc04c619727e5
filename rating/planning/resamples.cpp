#include "rating/planning/resamples.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "rating/numerics/workers.hpp"

namespace hustings::rating::planning {
namespace {

enum Stream { pooled_stream, multistage_stream, panel_stream, item_stream, shuffle_stream, scatter_stream };

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double variance_of(const std::vector<double>& values) {
  const double mean = mean_of(values);
  double sum = 0;
  for (const double value : values) sum += (value - mean) * (value - mean);
  return sum / static_cast<double>(values.size() - 1);
}

// A bootstrap of few things is too narrow, as a normal distribution is beside Student's t. This widens it to match.
double student_factor(double count, Dice& dice) {
  return std::sqrt(count / std::chi_squared_distribution<double>(count - 1)(dice));
}

class Resampler {
 public:
  Resampler(const TestSet& set, const std::vector<double>& leads, const ComparisonSettings& settings,
            const Hooks& hooks)
      : set_(set),
        leads_(leads),
        settings_(settings),
        workers_(hooks.threads, hooks.stop),
        meter_(hooks, settings.resamples) {}

  Resamples run() {
    const bool published = settings_.test == Test::published;
    const auto count = static_cast<std::size_t>(settings_.resamples);
    Resamples all{.pooled = std::vector<double>(settings_.test == Test::sign_flip ? 0 : count),
                  .flipped = std::vector<double>(published ? 0 : count),
                  .multistage = std::vector<double>(published ? count : 0),
                  .errors = std::vector<double>(count)};
    const std::vector<double> by_chance = uneven_leads();
    all.uneven_effect = mean_of(by_chance);
    const Raters raters = published && settings_.resample_raters ? Raters::resampled : Raters::kept;
    in_parts(count, [&](std::size_t s) {
      if (!all.pooled.empty()) all.pooled[s] = bootstrap(scorer(pooled_stream, s), Draw::pooled, raters);
      if (published) {
        all.multistage[s] = bootstrap(scorer(multistage_stream, s), Draw::own, raters);
      } else {
        Dice dice(branch(branch(settings_.seed, item_stream), s));
        all.flipped[s] = all.uneven_effect + flip_signs(dice, by_chance);
        all.errors[s] = resample_items(dice);
      }
      meter_.add(1);
    });
    if (published) {
      // Resampling within items adds noise, which pulls scores towards 0. Only their spread is of use.
      const double centre = mean_of(all.multistage);
      for (std::size_t s = 0; s < count; ++s) all.errors[s] = all.multistage[s] - centre;
    } else if (settings_.resample_raters) {
      add_raters_biases(all);
    }
    return all;
  }

 private:
  TestSet::Scorer scorer(Stream stream, std::size_t number) const {
    return {set_, branch(branch(settings_.seed, stream), number)};
  }

  template <class Task>
  void in_parts(std::size_t count, const Task& task) {
    constexpr std::size_t part_size = 32;
    workers_.for_each((count + part_size - 1) / part_size, [&](std::size_t part) {
      for (std::size_t i = part * part_size; i < std::min(count, (part + 1) * part_size); ++i) {
        workers_.check_stop();
        task(i);
      }
    });
  }

  // Resampling raters moves the score in two ways: by their biases, which carry across items, and by the noise of
  // single labels, which the items' leads already hold. Scattering the raters leaves only the second, so it is taken
  // off, as in two-way clustering (Cameron, Gelbach and Miller 2011). Few raters tell their own spread only roughly,
  // so each resample draws that spread afresh.
  void add_raters_biases(Resamples& all) {
    constexpr std::size_t enough_for_a_variance = 2000;
    std::vector<double> resampled(std::min(all.errors.size(), enough_for_a_variance));
    std::vector<double> scattered(resampled.size());
    in_parts(resampled.size(), [&](std::size_t s) {
      resampled[s] = with_other_raters(scorer(panel_stream, s), Raters::resampled);
      scattered[s] = with_other_raters(scorer(scatter_stream, s), Raters::scattered);
    });
    const double raters = std::max(2.0, set_.effective_raters());
    const double whole = variance_of(resampled);
    const double counted = variance_of(scattered) * raters / (raters - 1);
    Dice dice(settings_.seed);
    std::normal_distribution<double> normal;
    for (std::size_t s = 0; s < all.errors.size(); ++s) {
      const double variance = whole * std::pow(student_factor(raters, dice), 2) - counted;
      const double error = std::sqrt(std::max(0.0, variance)) * normal(dice);
      all.errors[s] += error;
      all.flipped[s] += error;
    }
  }

  // Each item's mean lead when its responses are dealt out at random. By symmetry it is 0 for equal numbers.
  std::vector<double> uneven_leads() {
    constexpr int deals = 200;
    std::vector<double> leads(set_.items());
    in_parts(leads.size(), [&](std::size_t item) {
      if (set_.responses(item, 1) == set_.responses(item, 2)) return;
      auto dealer = scorer(shuffle_stream, item);
      for (int deal = 0; deal < deals; ++deal) leads[item] += dealer.lead(item, Draw::shuffled).lead / deals;
    });
    return leads;
  }

  // The mean lead of the items that `next` names. If the raters drawn labelled none of them, it starts again.
  template <class Next>
  double mean_lead(TestSet::Scorer& scorer, Draw draw, Raters raters, const Next& next) const {
    for (;;) {
      scorer.draw_raters(raters);
      double sum = 0;
      double kept = 0;
      for (std::size_t i = 0; i < set_.items(); ++i) {
        const auto [lead, weight] = scorer.lead(next(i), draw);
        sum += weight * lead;
        kept += weight;
      }
      if (kept > 0) return sum / kept;
    }
  }

  double bootstrap(TestSet::Scorer scorer, Draw draw, Raters raters) const {
    return mean_lead(scorer, draw, raters, [&](std::size_t /*i*/) { return scorer.dice().below(set_.items()); });
  }

  double with_other_raters(TestSet::Scorer scorer, Raters raters) const {
    return mean_lead(scorer, Draw::kept, raters, [](std::size_t item) { return item; });
  }

  double flip_signs(Dice& dice, const std::vector<double>& by_chance) const {
    double sum = 0;
    std::uint64_t coins = 0;
    for (std::size_t item = 0; item < leads_.size(); ++item) {
      coins = item % 64 == 0 ? dice() : coins >> 1;
      sum += (leads_[item] - by_chance[item]) * (static_cast<int>(coins & 1) * 2 - 1);
    }
    return sum / static_cast<double>(leads_.size());
  }

  // An item's lead already holds the noise of its responses, so these are not drawn again.
  double resample_items(Dice& dice) const {
    double sum = 0;
    for (const double lead : leads_) sum += leads_[dice.below(leads_.size())] - lead;
    const auto items = static_cast<double>(leads_.size());
    return sum / items * student_factor(items, dice);
  }

  const TestSet& set_;
  const std::vector<double>& leads_;
  const ComparisonSettings& settings_;
  Workers workers_;
  Meter meter_;
};

}  // namespace

Resamples resample(const TestSet& set, const std::vector<double>& leads, const ComparisonSettings& settings,
                   const Hooks& hooks) {
  return Resampler(set, leads, settings, hooks).run();
}

}  // namespace hustings::rating::planning
