#include "rating/summary/warnings.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace hustings::rating {
namespace {

using Texts = std::vector<std::string>;

constexpr double notable_design_effect = 1.2;
constexpr int reliable_participants = 20;
constexpr const char* no_votes = "strata with no votes are estimated from the others and the prior: ";

std::string fixed(double value, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

std::string listed(const Texts& names) {
  constexpr std::size_t most = 8;
  std::string text;
  for (std::size_t i = 0; i < std::min(names.size(), most); ++i) text.append(i > 0 ? ", " : "").append(names[i]);
  return names.size() > most ? text + " and " + std::to_string(names.size() - most) + " more" : text;
}

void warn_of_sampling(const Diagnostics& diagnostics, const std::string& board, Texts& warnings) {
  if (!diagnostics.converged) {
    warnings.push_back("sampling" + board + " reached its cap of " + std::to_string(diagnostics.draws) +
                       " draws a chain without converging (R-hat " + fixed(diagnostics.rhat_max, 3) + ", ESS " +
                       fixed(diagnostics.ess_min, 0) + "), so its numbers are rough");
  }
  if (diagnostics.divergences > 0) {
    warnings.push_back("sampling" + board + " diverged " + std::to_string(diagnostics.divergences) +
                       " times, so its intervals may be too narrow");
  }
}

void warn_of_repeat_voters(const AxisResult& axis, const FitSettings& settings, Texts& warnings) {
  const auto people = axis.strata.front().people;
  if (!axis.design_effect) {
    if (people && axis.votes > 1)
      warnings.emplace_back("only one participant is named, so the board may describe that person alone");
    if (!people && settings.cluster && axis.votes > 0)
      warnings.emplace_back("the votes name no participants, so clustering changes nothing");
    return;
  }
  if (*axis.design_effect > notable_design_effect) {
    warnings.push_back("votes by the same person are alike (design effect " + fixed(*axis.design_effect, 2) + "), " +
                       (settings.cluster ? "and the intervals are widened to allow for it"
                                         : "so the intervals are too narrow; --cluster allows for it"));
  }
  if (*people < reliable_participants) {
    warnings.push_back("the design effect is unreliable with fewer than " + std::to_string(reliable_participants) +
                       " participants");
  }
}

void warn_of_strata(const AxisResult& axis, const FitSettings& settings, Texts& warnings) {
  Texts left_out;
  const auto look_for = [&](const std::string& name) {
    if (std::ranges::count(axis.strata, name, &StratumResult::name) + std::ranges::count(left_out, name) == 0)
      left_out.push_back(name);
  };
  for (const auto& factor : axis.heterogeneity) {
    for (const auto& level : factor.levels) look_for(level.stratum);
  }
  for (const auto& name : settings.strata) look_for(name);
  if (!left_out.empty())
    warnings.push_back("strata with no weight in the population are left out: " + listed(left_out));

  Texts empty;
  for (const auto& board : axis.strata) {
    if (board.votes == 0 && axis.votes > 0) empty.push_back(board.name);
  }
  if (!empty.empty()) warnings.push_back(no_votes + listed(empty));
}

Texts axis_warnings(const AxisResult& axis, const FitSettings& settings) {
  Texts warnings;
  warn_of_sampling(axis.diagnostics, "", warnings);
  if (axis.votes == 0) warnings.emplace_back("there are no votes, so the board shows only the prior");
  if (axis.components > 1) {
    warnings.push_back("the models fall into " + std::to_string(axis.components) +
                       " groups that never met, and each group is ranked apart");
  }
  if (!axis.unrated.empty()) warnings.push_back("models with no votes are not rated: " + listed(axis.unrated));
  warn_of_repeat_voters(axis, settings, warnings);
  warn_of_strata(axis, settings, warnings);
  return warnings;
}

}  // namespace

bool tells_of_small_groups(std::string_view warning) { return warning.find(no_votes) != warning.npos; }

Texts list_warnings(const FitResult& result, const std::optional<Population>& population, const FitSettings& settings) {
  Texts texts;
  std::vector<Texts> axes_of_text;
  for (std::size_t i = 0; i < result.axes.size(); ++i) {
    Texts found = axis_warnings(result.axes[i], settings);
    if (!result.controlled.empty()) warn_of_sampling(result.controlled[i].diagnostics, " with controls", found);
    for (auto& text : found) {
      const std::size_t place = std::ranges::find(texts, text) - texts.begin();
      if (place == texts.size()) texts.push_back(std::move(text));
      axes_of_text.resize(texts.size());
      axes_of_text[place].push_back(result.axes[i].axis);
    }
  }
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (axes_of_text[i].size() < result.axes.size()) texts[i] = listed(axes_of_text[i]) + ": " + texts[i];
  }

  if (result.axes.empty()) texts.emplace_back("there are no votes");
  for (const auto& attribute : attributes_used(settings)) {
    if (!population || std::ranges::count(population->attributes, attribute) > 0) continue;
    texts.push_back("the population has no \"" + attribute + "\", so the votes' own mix of it stands in");
  }
  return texts;
}

}  // namespace hustings::rating
