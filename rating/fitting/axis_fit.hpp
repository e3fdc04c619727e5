#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "rating/sampler/approximation.hpp"
#include "rating/summary/board.hpp"

namespace hustings::rating {

// The latest time that an axis was sampled, from which later fits of it can start.
struct Sampled {
  std::shared_ptr<const Posterior> posterior;
  std::shared_ptr<const Approximation> approximation;
  Diagnostics diagnostics;
  std::vector<Series> sampled_theta;  // Before the sandwich stretched it; empty if that did nothing.
};

// What every axis of a fit shares.
struct FitContext {
  const std::optional<Population>& population;
  const FitSettings& settings;
  Workers& workers;
  std::size_t boards = 1;  // That share the memory for draws.
};

struct AxisFit {
  AxisResult result;
  std::shared_ptr<const Posterior> posterior;
  Sampled sampled;
};

using StageCallback = std::function<void(std::string_view stage, int draws, double ess)>;

// Fits one axis, with or without the controls, apart from its fragility. It needs at least two models.
AxisFit fit_axis(const AxisVotes& votes, bool controlled, const FitContext& context, const Sampled* earlier = nullptr,
                 const StageCallback& report = {});

}  // namespace hustings::rating
