#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>

#include "rating/planning/lanes.hpp"
#include "rating/planning/metric.hpp"
#include "rating/planning/scenario.hpp"

namespace hustings::rating::planning {

// Each metric's terms, summed over the items so far, in the order of metrics_for(). They are whole numbers wherever
// the metric allows, so that equal scores are exactly equal.
struct Sums {
  Sums() {
    for (auto& each : least) each.v = Floats{} + std::numeric_limits<float>::infinity();
  }

  template <class Vector>
  void add(int metric, const Vector& terms) {
    Floats sizes{};
    for (int lane = 0; lane < lanes; ++lane) {
      values[metric][lane] += terms[lane];
      sizes[lane] = static_cast<float>(terms[lane]);
    }
    sizes = absolute(sizes);
    squares[metric].v += sizes * sizes;
    least[metric].v = sizes > 0 ? smaller(sizes, least[metric].v) : least[metric].v;
  }

  std::array<std::array<double, lanes>, categorical_metrics.size()> values{};
  std::array<simd::Aligned<float>, categorical_metrics.size()> squares{};
  std::array<simd::Aligned<float>, categorical_metrics.size()> least;  // The smallest size of a term that is not 0.
};

// Eight repeats of an experiment, part of the way through their items.
struct Block {
  LaneRandom random;
  Sums sums;
  std::uint64_t seed = 0;
  bool null = false;  // Under the null, each response of either system comes from A or B by a fair coin.
};

// Draws and scores items with a fixed number of responses. Safe from any thread.
class Simulator {
 public:
  virtual ~Simulator() = default;

  // Adds the items from `first` to before `last`. Adding them in several steps gives the same sums.
  virtual void add_items(Block& block, int first, int last) const = 0;

  // What one unit of the metric's sum is worth.
  virtual double unit(Metric metric) const = 0;
};

// The scenario must outlive the simulator. The sums of metrics that it does not name may be left at 0.
std::unique_ptr<Simulator> make_simulator(const CategoricalModel& model, const Scenario& scenario, int responses);
std::unique_ptr<Simulator> make_simulator(const ContinuousModel& model, const Scenario& scenario, int responses);
std::unique_ptr<Simulator> make_simulator(const RaterModel& model, const Scenario& scenario, int responses);

}  // namespace hustings::rating::planning
