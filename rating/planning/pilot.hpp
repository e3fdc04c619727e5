// Response models from a pilot's labels. Predictions about other groups are ignored. All throw BadInput.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "rating/labels.hpp"
#include "rating/planning/models.hpp"

namespace hustings::rating::planning {

struct PilotFit {
  ResponseModel model;
  std::vector<std::string> warnings;
};

// The most probable alpha. `prior` puts Normal(0, 2 squared) on each log alpha.
PilotFit fit_categorical(const LabelSet& pilot, bool prior = true);

// The items' own means and standard deviations, with the lowest label as 0 and the highest as 1.
PilotFit fit_continuous(const LabelSet& pilot);

// Item and rater effects, each with a standard normal prior. May throw Stopped.
PilotFit fit_raters(const LabelSet& pilot, const std::stop_token& stop = {});

// Whether a few named raters each gave many labels, so that their biases count, and that model can be fitted.
bool calls_for_rater_model(const LabelSet& pilot);

// What the fits check first, for a caller that wants to refuse at once and fit later.
void check_pilot(const LabelSet& pilot, ModelKind kind);

}  // namespace hustings::rating::planning
