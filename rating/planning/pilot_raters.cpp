// The rater-aware fit, by iterative scaling: -log Z is at least 1 - log Z0 - Z / Z0, and under that bound each effect
// of a table can be improved by itself.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "rating/fitting/fit.hpp"
#include "rating/planning/pilot.hpp"
#include "rating/stopped.hpp"

namespace hustings::rating::planning {
namespace {

constexpr int most_sweeps = 2000;
constexpr double settled_slope = 1e-5;

// The effects of all items, or of all raters.
struct Effects {
  Effects(std::size_t rows, std::size_t labels)
      : values(rows * labels), odds(rows * labels, 1.0), observed(rows * labels), expected(rows * labels) {}

  std::vector<double> values;
  std::vector<double> odds;
  std::vector<double> observed;
  std::vector<double> expected;
};

class RaterFit {
 public:
  explicit RaterFit(const LabelSet& pilot)
      : pilot_(pilot),
        labels_(pilot.labels.size()),
        base_(labels_),
        items_(pilot.items.size(), labels_),
        raters_(pilot.raters.size(), labels_) {
    std::vector<double> totals(labels_);
    for (const Response& response : pilot.responses) {
      if (response.about != own_label) continue;
      ++items_.observed[response.item * labels_ + response.label];
      ++raters_.observed[response.rater * labels_ + response.label];
      ++totals[response.label];
    }
    std::ranges::transform(totals, base_.begin(), [](double total) { return std::log(total); });
  }

  // Returns the steepest slope that it met.
  double sweep() {
    const double slope = improve(items_, &Response::item);
    return std::max(slope, improve(raters_, &Response::rater));
  }

  RaterModel model(const std::stop_token& stop) const {
    RaterModel model{.base = base_, .item_effects = used_rows(items_), .rater_effects = used_rows(raters_)};
    const double centre = std::accumulate(base_.begin(), base_.end(), 0.0) / static_cast<double>(labels_);
    for (double& value : model.base) value -= centre;
    std::vector<double> rater_odds = model.rater_effects;
    for (double& value : rater_odds) value = std::exp(value);
    const std::size_t raters = rater_odds.size() / labels_;
    model.item_shares.resize(model.item_effects.size());
    std::array<double, most_labels> odds{};
    for (std::size_t row = 0; row < model.item_effects.size(); row += labels_) {
      if (stop.stop_requested()) throw Stopped();
      for (std::size_t m = 0; m < labels_; ++m) odds[m] = std::exp(model.base[m] + model.item_effects[row + m]);
      for (std::size_t rater = 0; rater < raters; ++rater)
        add_chances(odds.data(), &rater_odds[rater * labels_], &model.item_shares[row]);
    }
    for (double& share : model.item_shares) share /= static_cast<double>(raters);
    return model;
  }

 private:
  void add_chances(const double* item_odds, const double* rater_odds, double* to) const {
    const double scale = 1 / std::inner_product(item_odds, item_odds + labels_, rater_odds, 0.0);
    for (std::size_t m = 0; m < labels_; ++m) to[m] += item_odds[m] * rater_odds[m] * scale;
  }

  double improve(Effects& effects, std::uint32_t Response::*row_of) {
    for (std::size_t i = 0; i < items_.odds.size(); ++i)
      items_.odds[i] = std::exp(base_[i % labels_] + items_.values[i]);
    std::ranges::transform(raters_.values, raters_.odds.begin(), [](double value) { return std::exp(value); });
    std::ranges::fill(effects.expected, 0);
    for (const Response& each : pilot_.responses) {
      if (each.about != own_label) continue;
      add_chances(&items_.odds[each.item * labels_], &raters_.odds[each.rater * labels_],
                  &effects.expected[each.*row_of * labels_]);
    }
    double steepest = 0;
    for (std::size_t i = 0; i < effects.values.size(); ++i) {
      const double slope = effects.observed[i] - effects.expected[i] - effects.values[i];
      steepest = std::max(steepest, std::abs(slope));
      // The bound peaks where expected (e^step - 1) + step = slope, and neither of these steps goes far beyond that.
      const double ratio = slope / (effects.expected[i] + 1);
      effects.values[i] += slope > 0 ? std::log1p(ratio) : ratio;
    }
    centre(effects.values);
    return steepest;
  }

  // The likelihood is the same when a row shifts, or a column's shift moves to the base; the prior prefers both at 0.
  void centre(std::vector<double>& values) {
    std::array<double, most_labels> columns{};
    const double rows = static_cast<double>(values.size()) / static_cast<double>(labels_);
    for (std::size_t row = 0; row < values.size(); row += labels_) {
      const double mean = std::accumulate(&values[row], &values[row] + labels_, 0.0) / static_cast<double>(labels_);
      for (std::size_t m = 0; m < labels_; ++m) columns[m] += (values[row + m] -= mean) / rows;
    }
    for (std::size_t i = 0; i < values.size(); ++i) values[i] -= columns[i % labels_];
    for (std::size_t m = 0; m < labels_; ++m) base_[m] += columns[m];
  }

  // A label set may list items or raters that have no label.
  std::vector<double> used_rows(const Effects& effects) const {
    std::vector<double> kept;
    for (std::size_t row = 0; row < effects.values.size(); row += labels_) {
      if (std::accumulate(&effects.observed[row], &effects.observed[row] + labels_, 0.0) > 0)
        kept.insert(kept.end(), &effects.values[row], &effects.values[row] + labels_);
    }
    return kept;
  }

  const LabelSet& pilot_;
  std::size_t labels_;
  std::vector<double> base_;
  Effects items_;
  Effects raters_;
};

}  // namespace

PilotFit fit_raters(const LabelSet& pilot, const std::stop_token& stop) {
  check_pilot(pilot, ModelKind::raters);
  RaterFit fitting(pilot);
  bool settled = false;
  for (int sweep = 0; sweep < most_sweeps && !settled; ++sweep) {
    if (stop.stop_requested()) throw Stopped();
    settled = fitting.sweep() < settled_slope;
  }
  RaterModel model = fitting.model(stop);
  const auto responses = static_cast<std::size_t>(std::ranges::count(pilot.responses, own_label, &Response::about));
  const bool thin_raters = responses * model.base.size() < 20 * model.rater_effects.size();
  const bool thin_items = responses * model.base.size() < 10 * model.item_effects.size();
  PilotFit fit{std::move(model)};
  if (!settled) fit.warnings.emplace_back("The fit of item and rater effects did not settle, so it may be inexact.");
  if (thin_raters) {
    fit.warnings.emplace_back(
        "Raters gave under 20 labels each on average, so the fit understates their biases, and the plan is too "
        "hopeful.");
  }
  if (thin_items)
    fit.warnings.emplace_back("Items have under 10 labels each on average, so the fit understates how they differ.");
  return fit;
}

}  // namespace hustings::rating::planning
