#include "rating/votes.hpp"

#include <array>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace hustings::rating {
namespace {

[[noreturn]] void refuse_more_than(std::size_t limit, const std::string& things) {
  throw BadInput("there are more than " + std::to_string(limit) + " " + things);
}

float contrast(double a, double b, const std::string& control) {
  if (!std::isfinite(a + b) || a < 0 || b < 0) {
    throw BadInput("the control \"" + control + "\" must be a number, zero or more");
  }
  return a + b > 0 ? static_cast<float>((a - b) / (a + b)) : 0;
}

}  // namespace

VoteSetBuilder::VoteSetBuilder(std::vector<std::string> attributes, std::vector<std::string> controls)
    : levels_(attributes.size()) {
  if (attributes.size() > max_attributes) refuse_more_than(max_attributes, "attributes");
  if (controls.size() > max_controls) refuse_more_than(max_controls, "controls");
  for (auto& name : attributes) set_.attributes.push_back({std::move(name), {}});
  set_.controls = std::move(controls);
}

void VoteSetBuilder::declare_model(std::string_view name) { model_number(name); }

void VoteSetBuilder::declare_axis(std::string_view name) { axis_number(name); }

void VoteSetBuilder::add(const VoteRow& row) {
  const std::size_t controls = set_.controls.size();
  if (row.levels.size() != levels_.size() || row.features_a.size() != controls || row.features_b.size() != controls) {
    throw std::invalid_argument("a vote needs one level for each attribute and two features for each control");
  }
  if (row.count == 0) return;
  const Vote vote{.participant = row.participant.empty() ? no_participant : participants_.number(row.participant),
                  .count = row.count,
                  .model_a = model_number(row.model_a),
                  .model_b = model_number(row.model_b),
                  .cell = cell_number(row.levels),
                  .axis = axis_number(row.axis),
                  .outcome = row.outcome};
  if (vote.model_a == vote.model_b) throw BadInput("the model \"" + std::string(row.model_a) + "\" faces itself");

  std::array<float, max_controls> contrasts;
  for (std::size_t k = 0; k < controls; ++k) {
    contrasts[k] = contrast(row.features_a[k], row.features_b[k], set_.controls[k]);
  }
  set_.contrasts.insert(set_.contrasts.end(), contrasts.begin(), contrasts.begin() + controls);
  set_.votes.push_back(vote);
}

VoteSet VoteSetBuilder::snapshot() const { return VoteSetBuilder(*this).finish(); }

VoteSet VoteSetBuilder::finish() && {
  set_.models = std::move(models_).names();
  set_.axes = std::move(axes_).names();
  set_.participants = std::move(participants_).names();
  for (std::size_t i = 0; i < levels_.size(); ++i) set_.attributes[i].levels = std::move(levels_[i]).names();
  return std::move(set_);
}

std::uint16_t VoteSetBuilder::model_number(std::string_view name) {
  if (name.empty()) throw BadInput("a model has no name");
  const auto number = models_.number(name);
  if (number >= max_models) refuse_more_than(max_models, "models");
  return static_cast<std::uint16_t>(number);
}

std::uint8_t VoteSetBuilder::axis_number(std::string_view name) {
  if (name.empty()) throw BadInput("an axis has no name");
  const auto number = axes_.number(name);
  if (number >= max_axes) refuse_more_than(max_axes, "axes");
  return static_cast<std::uint8_t>(number);
}

std::uint16_t VoteSetBuilder::cell_number(std::span<const std::string_view> levels) {
  std::array<std::int16_t, max_attributes> cell{};
  for (std::size_t i = 0; i < levels.size(); ++i) {
    cell[i] = levels[i].empty() ? missing_level : static_cast<std::int16_t>(levels_[i].number(levels[i]));
    if (cell[i] >= static_cast<int>(max_levels)) {
      refuse_more_than(max_levels, "levels of \"" + set_.attributes[i].name +
                                       "\"; an attribute should sort people into a few groups, not identify them");
    }
  }
  const auto number = cells_.number({reinterpret_cast<const char*>(cell.data()), levels.size() * sizeof cell[0]});
  if (number >= max_cells) refuse_more_than(max_cells, "combinations of levels; use fewer attributes");
  if (number == set_.cells.size()) set_.cells.emplace_back(cell.begin(), cell.begin() + levels.size());
  return static_cast<std::uint16_t>(number);
}

}  // namespace hustings::rating
