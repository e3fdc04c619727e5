// What every pilot must have, and the continuous model, which needs no fitting.
#include "rating/planning/pilot.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "rating/bad_input.hpp"
#include "rating/planning/label_sets.hpp"

namespace hustings::rating::planning {
namespace {

// Each item's shares are averaged over every rater, which takes about a second for each thousand million.
constexpr double most_rater_work = 2e10;

// Without the labels that only items with one label have, such as a row of totals: those items are left out.
std::set<double> scale_of(const LabelSet& pilot) {
  std::vector<bool> lone(pilot.values.size());
  std::vector<bool> kept(pilot.values.size());
  ItemCursor cursor(pilot);
  for (std::size_t item = 0; item < pilot.items.size(); ++item) {
    const auto& responses = cursor.responses_to(item);
    for (const Response& each : responses) (responses.size() == 1 ? lone : kept)[each.label] = true;
  }
  if (std::ranges::count(kept, true) == 0)
    throw BadInput("no item has two labels, so the continuous model cannot tell how widely people disagree");
  std::set<double> scale;
  for (std::size_t label = 0; label < kept.size(); ++label) {
    if (kept[label] || !lone[label]) scale.insert(pilot.values[label]);
  }
  return scale;
}

void check_continuous(const LabelSet& pilot) {
  require_numbers(pilot);
  if (scale_of(pilot).size() < 2) throw BadInput("every label is the same number, so the scale is unknown");
}

// As with 99 for "no answer" on a scale of 1 to 5.
bool has_stray_end(const std::set<double>& scale) {
  const double gap = std::max(*std::next(scale.begin()) - *scale.begin(), *scale.rbegin() - *std::next(scale.rbegin()));
  return scale.size() > 2 && gap > 0.8 * (*scale.rbegin() - *scale.begin());
}

void check_raters(const LabelSet& pilot) {
  std::vector<bool> used(pilot.labels.size());
  for (const Response& response : pilot.responses) {
    if (response.rater == no_rater) throw BadInput("the rater-aware model needs a rater_id for every label");
    if (response.about == own_label) used[response.label] = true;
  }
  if (pilot.raters.size() < 2) throw BadInput("the rater-aware model needs at least two raters");
  if (std::ranges::count(used, false) > 0)
    throw BadInput("the rater-aware model cannot fit a label that nobody gave; leave it out of the list of labels");
  if (static_cast<double>(pilot.items.size() * pilot.raters.size() * pilot.labels.size()) > most_rater_work)
    throw BadInput("the rater-aware model takes at most 20,000 million items times raters times labels; use a sample");
}

}  // namespace

bool calls_for_rater_model(const LabelSet& pilot) try {
  constexpr std::size_t many_labels = 20;
  check_pilot(pilot, ModelKind::raters);
  return pilot.responses.size() >= many_labels * pilot.raters.size();
} catch (const BadInput&) {
  return false;
}

void check_pilot(const LabelSet& pilot, ModelKind kind) {
  if (std::ranges::count(pilot.responses, own_label, &Response::about) == 0) throw BadInput("there are no labels");
  if (kind == ModelKind::continuous) return check_continuous(pilot);
  if (pilot.labels.size() < 2) throw BadInput("every label is the same, so there is no disagreement to model");
  if (pilot.labels.size() > most_labels) {
    throw BadInput("there are " + std::to_string(pilot.labels.size()) + " different labels, and the limit is " +
                   std::to_string(most_labels) + (pilot.values.empty() ? "" : "; scores suit the continuous model"));
  }
  if (kind == ModelKind::raters) check_raters(pilot);
}

PilotFit fit_continuous(const LabelSet& pilot) {
  check_pilot(pilot, ModelKind::continuous);
  const std::set<double> scale = scale_of(pilot);
  const auto rescaled = [&](double value) { return (value - *scale.begin()) / (*scale.rbegin() - *scale.begin()); };
  ContinuousModel model{.items = ContinuousModel::Items::pilot, .clipped = true};
  std::size_t lone = 0;
  ItemCursor cursor(pilot);
  for (std::size_t item = 0; item < pilot.items.size(); ++item) {
    const auto& responses = cursor.responses_to(item);
    lone += responses.size() == 1 ? 1 : 0;
    if (responses.size() < 2) continue;
    const auto count = static_cast<double>(responses.size());
    double mean = 0;
    double squares = 0;
    for (const Response& each : responses) mean += rescaled(pilot.values[each.label]) / count;
    for (const Response& each : responses) squares += std::pow(rescaled(pilot.values[each.label]) - mean, 2);
    model.pilot.push_back({static_cast<float>(mean), static_cast<float>(std::sqrt(squares / (count - 1)))});
  }
  // A scale with more levels is as good as unrounded.
  if (scale.size() <= most_labels) {
    for (const double value : scale) {
      if (!model.levels.empty()) model.cuts.push_back((model.levels.back() + rescaled(value)) / 2);
      model.levels.push_back(rescaled(value));
    }
  }
  PilotFit fit{std::move(model)};
  if (has_stray_end(scale)) {
    fit.warnings.emplace_back(
        "The lowest or highest label is far from the rest, and stretches the scale. If it means no answer, recode it.");
  }
  if (lone > 0)
    fit.warnings.push_back("Items with only one label, and so no spread, were left out: " + std::to_string(lone) + ".");
  return fit;
}

}  // namespace hustings::rating::planning
