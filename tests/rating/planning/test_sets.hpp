// Simulated test sets, one response at a time and sharing no code with the planner. The benchmarks use them too.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "rating/planning/comparison.hpp"

namespace hustings::rating::planning::testing {

using Engine = std::mt19937_64;

// A panel's k-th rater gives each item's k-th label. A new panel comes after every `panel_items`, or never for 0.
inline LabelSet label_set(const std::vector<std::vector<int>>& by_item, int labels, double step = 1,
                          int panel_items = 0) {
  LabelSet set;
  for (int label = 0; label < labels; ++label) {
    set.labels.push_back(std::to_string(label));
    set.values.push_back(label * step);
  }
  for (std::uint32_t item = 0; item < by_item.size(); ++item) {
    set.items.push_back(std::to_string(item));
    const std::size_t first = panel_items > 0 ? item / panel_items * by_item[item].size() : 0;
    for (std::size_t k = 0; k < by_item[item].size(); ++k) {
      const auto rater = static_cast<std::uint32_t>(first + k);
      if (rater == set.raters.size()) set.raters.push_back(std::to_string(rater));
      set.responses.push_back({item, rater, own_label, static_cast<std::uint32_t>(by_item[item][k])});
    }
  }
  return set;
}

// How the two systems stand to each other.
enum class Systems {
  a_better,
  same,       // The papers' null: every response of either comes from A or B by a fair coin.
  different,  // Each is wrong about each item in its own way, and by as much on average.
  opposite,   // One leans to the first label and the other to the second, equally.
};

struct World {
  Systems systems = Systems::same;
  int items = 100;
  Sources<int> responses{10, 10, 10};
  double epsilon = 0.3;
  double rater_spread = 0;  // Of each rater's leaning to each label, in logits.
  int panel_items = 0;      // As for label_set().
};

using Shares = std::array<double, 3>;

inline Shares dirichlet(Engine& engine, Shares alpha) {
  for (double& each : alpha) each = std::gamma_distribution<double>(each)(engine);
  const double total = std::accumulate(alpha.begin(), alpha.end(), 0.0);
  for (double& each : alpha) each /= total;
  return alpha;
}

inline Shares mixed(Shares first, const Shares& second, double weight) {
  for (std::size_t m = 0; m < first.size(); ++m) first[m] += weight * (second[m] - first[m]);
  return first;
}

inline int pick(Engine& engine, const Shares& odds) {
  const double draw = std::uniform_real_distribution<double>(0, odds[0] + odds[1] + odds[2])(engine);
  return draw < odds[0] ? 0 : draw < odds[0] + odds[1] ? 1 : 2;
}

// Three labels, of which the first two are alike, so that `opposite` systems are equally good.
inline Sources<LabelSet> categorical_sets(Engine& engine, const World& world) {
  std::vector<Shares> leanings(world.responses[0]);
  Sources<std::vector<std::vector<int>>> labels;
  for (int item = 0; item < world.items; ++item) {
    for (Shares& rater : leanings) {
      if (item % (world.panel_items > 0 ? world.panel_items : world.items) != 0) break;
      for (double& odds : rater) odds = std::exp(world.rater_spread * std::normal_distribution<double>()(engine));
    }
    const Shares truth = dirichlet(engine, {3, 3, 1});
    const auto noisy = [&](double weight) { return mixed(truth, dirichlet(engine, {1. / 3, 1. / 3, 1. / 3}), weight); };
    Sources<Shares> shares{truth, truth, noisy(world.systems == Systems::same ? world.epsilon / 2 : world.epsilon)};
    if (world.systems == Systems::same) shares[1] = shares[2];
    if (world.systems == Systems::different) shares[1] = noisy(world.epsilon);
    if (world.systems == Systems::opposite)
      shares = {truth, mixed(truth, {1, 0, 0}, world.epsilon), mixed(truth, {0, 1, 0}, world.epsilon)};
    for (int source = 0; source < 3; ++source) {
      auto& given = labels[source].emplace_back();
      for (int k = 0; k < world.responses[source]; ++k) {
        Shares odds = shares[source];
        for (int m = 0; source == 0 && m < 3; ++m) odds[m] *= leanings[k][m];
        given.push_back(pick(engine, odds));
      }
    }
  }
  return {label_set(labels[0], 3, 1, world.panel_items), label_set(labels[1], 3), label_set(labels[2], 3)};
}

// The mean and spread of an item of the continuous Toxicity model.
inline std::pair<double, double> toxicity_item(Engine& engine) {
  const std::array corners{-0.06, 0.21, 0.45};
  const std::array heights{0.0, 1.0, 0.0};
  std::piecewise_linear_distribution<double> triangular(corners.begin(), corners.end(), heights.begin());
  return {std::min(std::abs(0.28 * std::normal_distribution<double>()(engine)), 0.8),
          std::max(0.0, triangular(engine))};
}

// For systems that are the `same` or `a_better`.
inline Sources<LabelSet> toxicity_sets(Engine& engine, const World& world) {
  std::normal_distribution<double> normal;
  Sources<std::vector<std::vector<int>>> labels;
  for (int item = 0; item < world.items; ++item) {
    const auto [mean, spread] = toxicity_item(engine);
    const double shift = std::uniform_real_distribution<double>(-world.epsilon, world.epsilon)(engine);
    for (int source = 0; source < 3; ++source) {
      auto& given = labels[source].emplace_back();
      for (int k = 0; k < world.responses[source]; ++k) {
        const bool shifted = world.systems == Systems::same ? source > 0 && engine() % 2 == 0 : source == 2;
        const double response = (shifted ? std::clamp(mean + shift, 0.0, 1.0) : mean) + spread * normal(engine);
        given.push_back(std::clamp(static_cast<int>(std::floor(5 * response)), 0, 4));
      }
    }
  }
  return {label_set(labels[0], 5, 0.2), label_set(labels[1], 5, 0.2), label_set(labels[2], 5, 0.2)};
}

// Tests that many fresh test sets, the same ones whatever the metric or test.
inline std::vector<Comparison> compare_many(const World& world, ComparisonSettings settings, int test_sets) {
  Engine engine(1);
  std::vector<Comparison> results;
  for (int i = 0; i < test_sets; ++i) {
    const auto [humans, a, b] = settings.numeric ? toxicity_sets(engine, world) : categorical_sets(engine, world);
    settings.seed = i;
    results.push_back(compare(humans, a, b, settings, {.threads = 1}));
  }
  return results;
}

template <class Holds>
double share_of(const std::vector<Comparison>& results, const Holds& holds) {
  return static_cast<double>(std::ranges::count_if(results, holds)) / static_cast<double>(results.size());
}

inline double share_significant(const std::vector<Comparison>& results) {
  return share_of(results, [](const Comparison& each) { return each.p_value <= significance; });
}

}  // namespace hustings::rating::planning::testing
