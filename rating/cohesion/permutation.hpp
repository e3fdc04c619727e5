#pragma once

#include "rating/cohesion/groups.hpp"
#include "rating/cohesion/table.hpp"
#include "rating/numerics/workers.hpp"

namespace hustings::rating::cohesion {

// What every step of one report shares.
struct Run {
  Workers& workers;
  const Hooks& hooks;
  std::uint64_t seed;
  int shuffles;
  bool seated_by_group = false;  // Every group is then tested within items.
};

struct TestedGroups {
  std::vector<Comparison> groups;  // One for each of the partition's; no p-value is adjusted yet.
  Sensitivity sensitivity;
};

// Throws BadInput if the partition's draws would not fit within max_draws.
void check_draws(const Partition& partition, int shuffles);

// Each group's metrics, against those that shuffling attributes among the raters gives. Shuffle number s is the same
// for every partition. With a `target`, the table holds predictions about that group. Throws BadInput or Stopped.
TestedGroups test_groups(const Table& table, const Partition& partition, std::int16_t target, const Run& run);

}  // namespace hustings::rating::cohesion
