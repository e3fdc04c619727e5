#include "server/domain/study.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include <fmt/format.h>

#include "server/domain/input_error.hpp"

namespace hustings {

const Model& Study::model(const std::string& name) const {
  const auto found = std::ranges::find(models, name, &Model::name);
  if (found == models.end()) throw std::out_of_range("this version of the study has no such model");
  return *found;
}

std::vector<const Model*> Study::parts_of(const Model& whole) const {
  if (!whole.recipe || whole.retired) return {&whole};
  std::vector<const Model*> parts;
  for (const auto& name : whole.recipe->models()) parts.push_back(&model(name));
  return parts;
}

std::vector<std::string> PanelRules::groups() const {
  if (by.empty()) return {"all"};
  std::vector<std::string> names;
  names.reserve(levels.size());
  for (const auto& level : levels) names.push_back(levels_text({{by, level}}));
  return names;
}

int PanelRules::seats_for_each_group() const { return by.empty() ? size : size / static_cast<int>(levels.size()); }

std::optional<std::string> PanelRules::group_of(const Answers& answers) const {
  if (by.empty()) return "all";
  const auto answer = answers.find(by);
  if (answer == answers.end() || std::ranges::count(levels, answer->second) == 0) return std::nullopt;
  return levels_text({*answer});
}

std::vector<std::string> Study::contestants() const {
  std::vector<std::string> names;
  for (const Model& each : models) {
    if (each.compete) names.push_back(each.name);
  }
  return names;
}

std::string providers_of(const std::vector<Model>& models) {
  std::set<std::string> names;
  for (const Model& each : models) {
    if (each.in_use) names.insert(each.provider);
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

bool Study::names_provider_of(const Model& other) const {
  return other.provider == llm::provider_name({.api = "practice"}) ||
         std::ranges::any_of(models, [&](const Model& each) { return each.in_use && each.provider == other.provider; });
}

const std::string& Study::main_axis() const {
  const auto overall = std::ranges::find(axes, "overall", &Axis::name);
  return overall == axes.end() ? axes.back().name : overall->name;
}

std::string Study::axis_named(const std::string& name) const {
  if (name.empty()) return main_axis();
  if (std::ranges::count(axes, name, &Axis::name) > 0) return name;
  throw InputError(fmt::format("'{}' is not an axis; {}", name, suggest(name, names_of(axes))));
}

bool Study::spends_without_cap() const {
  return !spending.study && !panel_only() &&
         std::ranges::any_of(models, [](const Model& each) { return each.paid && each.in_use && !each.spend_cap; });
}

}  // namespace hustings
