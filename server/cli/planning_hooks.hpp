#pragma once

#include <iostream>

#include <fmt/format.h>

#include "rating/planning/hooks.hpp"
#include "server/cli/output.hpp"
#include "server/domain/input_error.hpp"

namespace hustings::cli {

// For `plan` and `compare`.
inline rating::planning::Hooks planning_hooks(int threads) {
  const auto progress = [lines = ProgressLines()](double done, int budget) mutable {
    lines.say(
        fmt::format("{}: {:.0f}% done", budget > 0 ? fmt::format("Budget {}", budget) : "Simulating", 100 * done));
  };
  return {.progress = progress, .threads = threads};
}

}  // namespace hustings::cli
