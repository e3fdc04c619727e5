#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "rating/numerics/workers.hpp"
#include "rating/planning/cell.hpp"
#include "rating/planning/hooks.hpp"
#include "rating/planning/power.hpp"
#include "rating/planning/simulator.hpp"

namespace hustings::rating::planning {

// Every repeat of an experiment with a fixed number of responses, under both hypotheses. Only running sums are kept,
// so a search reaches its next budget by adding items. A size has the same result however it was reached.
class Experiments {
 public:
  // The scenario must outlive it.
  Experiments(const Scenario& scenario, int responses, std::uint64_t seed);

  int responses() const { return responses_; }

  // What growing to that many items will add to a meter.
  double work_to(int items) const;
  void grow_to(int items, Workers& workers, Meter& meter);

  Cell cell(Metric metric) const;

 private:
  std::vector<Terms> terms(Metric metric, bool null) const;
  std::optional<Raters> raters(Metric metric) const;

  const Scenario& scenario_;
  int responses_;
  std::uint64_t seed_;
  int items_ = 0;
  std::unique_ptr<Simulator> simulator_;
  std::vector<Block> blocks_;  // Alternative and null by turns. Empty until there are items.
};

}  // namespace hustings::rating::planning
