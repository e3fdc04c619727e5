// From votes to the results that a report may show. Small groups go no further than this file.
#include <algorithm>
#include <set>

#include "rating/findings/verdict.hpp"
#include "rating/findings/warnings.hpp"
#include "rating/fitting/fit.hpp"
#include "rating/model/sampled_part.hpp"
#include "rating/stratum_name.hpp"
#include "server/domain/small_groups.hpp"
#include "server/formats/study/population_name.hpp"
#include "server/services/report/parts.hpp"

namespace hustings::services {
namespace {

using formats::report::AxisReport;
using formats::report::Factor;
using formats::report::Group;
using rating::AxisResult;

constexpr std::size_t most_groups_compared = 24;  // Each takes a pass over the draws.

// Tells the groups of each axis that may be shown from those that may not.
class Sifter {
 public:
  Sifter(int smallest_group, const std::optional<rating::Population>& population)
      : smallest_group_(smallest_group), population_(population) {}

  bool is_large(const rating::Attendance& attendance) const { return !is_small_group(attendance, smallest_group_); }

  AxisReport sift(const AxisResult& axis, const rating::KeptDraws& draws, const std::vector<Axis>& labels) const {
    const auto labelled = std::ranges::find(labels, axis.axis, &Axis::name);
    AxisReport shown{labelled == labels.end() ? axis.axis : labelled->label, axis, draws.attendance("all")};
    shown.untested = rating::reason_to_withhold(shown.attendance, {axis.caveats}, rating::Weighting::sample);
    shown.fit.strata.resize(1);
    shown.fit.heterogeneity.clear();
    shown.fit.posterior = nullptr;
    for (const auto& factor : axis.heterogeneity) shown.factors.push_back(sift(axis, draws, factor));
    return shown;
  }

 private:
  Factor sift(const AxisResult& axis, const rating::KeptDraws& draws, const rating::FactorResult& factor) const;

  int smallest_group_;
  const std::optional<rating::Population>& population_;
};

Group group_of(const std::string& name, const std::string& stratum, const rating::Attendance& attendance,
               const AxisResult& axis) {
  const auto board = std::ranges::find(axis.strata, stratum, &rating::StratumResult::name);
  if (board == axis.strata.end()) return {name, stratum, attendance};
  return {name, stratum, attendance, board->models, board->verdict};
}

Factor Sifter::sift(const AxisResult& axis, const rating::KeptDraws& draws, const rating::FactorResult& factor) const {
  Factor shown{factor.factor, factor.tau, factor.tau_sd, factor.rank_shift, factor.p_value, factor.evidence};
  shown.in_population = population_ && std::ranges::all_of(rating::parse_factor(factor.factor), [&](const auto& name) {
                          return std::ranges::count(population_->attributes, name) > 0;
                        });
  std::vector<rating::Attendance> large;
  for (const auto& level : factor.levels) {
    const rating::Attendance attendance = draws.attendance(level.stratum);
    if (is_large(attendance)) {
      shown.groups.push_back(group_of(level.level, level.stratum, attendance, axis));
      large.push_back(attendance);
      if (factor.standout && factor.standout->stratum == level.stratum) shown.standout = factor.standout;
      continue;
    }
    ++shown.hidden;
    shown.hidden_population_share += attendance.population_share;
  }
  const auto shares = rating::sample_shares(large);
  for (std::size_t i = 0; i < shares.size(); ++i) shown.groups[i].sample_share = shares[i];
  return shown;
}

// Those with votes, and the main one first: `overall`, or else the last.
std::vector<AxisResult> in_order(std::vector<AxisResult> axes) {
  std::erase_if(axes, [](const AxisResult& axis) { return axis.votes == 0; });
  if (axes.empty()) return axes;
  const auto main = std::min(std::ranges::find(axes, "overall", &AxisResult::axis), axes.end() - 1);
  std::rotate(axes.begin(), main, main + 1);
  return axes;
}

// The main axis if it shows any sign of a difference, or else the one that shows it most clearly.
std::optional<std::size_t> axis_to_chart(const std::vector<AxisReport>& axes, std::size_t factor) {
  const auto p_value = [&](const AxisReport& axis) {
    return axis.factors[factor].comparable() ? axis.factors[factor].p_value : 1;
  };
  const auto shows = [&](const AxisReport& axis, rating::Evidence evidence) {
    return axis.factors[factor].comparable() && axis.factors[factor].evidence == evidence;
  };
  if (shows(axes.front(), rating::Evidence::clear) || shows(axes.front(), rating::Evidence::weak)) return 0;
  const auto clearest = std::ranges::min_element(axes, {}, p_value);
  if (!shows(*clearest, rating::Evidence::clear)) return std::nullopt;
  return clearest - axes.begin();
}

void chart(Factor& factor, const rating::KeptDraws& draws) {
  factor.charted = true;
  if (factor.groups.size() > most_groups_compared) return;
  // Two models' gaps are equal and opposite, and the gain is the easier to read.
  const auto size = [](const rating::Difference& gap) {
    return std::max(gap.winshare.mean, -0.999 * gap.winshare.mean);
  };
  for (Group& group : factor.groups) {
    const auto gaps = draws.differences(group.stratum, "all", rating::Weighting::population);
    if (!gaps.empty()) group.furthest = std::ranges::max(gaps, {}, size);
  }
}

void add_named_groups(Report& report, const AxisResult& axis, const rating::KeptDraws& draws, const Sifter& sifter,
                      const rating::SampledPart& part) {
  std::set<std::string> seen;
  for (const auto& name : report.settings.strata) {
    if (name == "all" || rating::is_outside(name, part) || !seen.insert(name).second) continue;
    const rating::Attendance attendance = draws.attendance(name);
    if (sifter.is_large(attendance)) {
      report.named_groups.push_back(group_of(name, name, attendance, axis));
    } else {
      ++report.hidden_named_groups;
    }
  }
}

void add_pairs(Report& report, const rating::KeptDraws& draws) {
  rating::StratumResult board = report.axes.front().board();
  std::erase_if(board.head_to_head, [&](const rating::HeadToHead& pair) {
    return pair.b >= formats::report::most_in_matrix || board.models[pair.b].component != 0;
  });
  const auto scores = draws.pair_intervals(board, rating::Weighting::population);
  for (std::size_t i = 0; i < scores.size(); ++i) report.pairs.push_back({board.head_to_head[i], scores[i]});
}

// It takes several fits, so only the main axis has it. An axis's draws do not depend on the others.
void add_fragility(Report& report, const rating::VoteSet& votes, const std::optional<rating::Population>& population) {
  AxisResult& main = report.axes.front().fit;
  rating::FitSettings settings = report.settings;
  settings.axes = {main.axis};
  settings.fragility = true;
  if (main.controls.empty()) settings.controls.clear();
  const rating::FitResult result = rating::fit(votes, population, settings);
  main.fragility = (main.controls.empty() ? result.axes : result.controlled).front().fragility;
  if (main.fragility) main.fragility->participants.clear();
  for (auto& warning : rating::fragility_warnings(main)) report.warnings.push_back(std::move(warning));
}

void add_warnings(Report& report, const rating::FitResult& result) {
  for (rating::Warning warning : result.warnings) {
    // An axis with no votes has no board here.
    if (warning.code == rating::WarningCode::no_votes) warning.code = rating::WarningCode::no_board;
    if (!rating::tells_of_small_groups(warning)) report.warnings.push_back(std::move(warning));
  }
}

}  // namespace

void add_results(Report& report, const rating::VoteSet& votes, const std::optional<rating::Population>& population,
                 const std::vector<Axis>& axes, const ReportOptions& options) {
  if (votes.votes.empty()) return;
  report.settings.threads = options.threads;
  const rating::FitResult result = rating::fit(votes, population, report.settings);
  const auto fitted = in_order(report.board == Board::style ? result.controlled : result.axes);
  if (fitted.empty()) return;
  for (const auto& name : rating::attributes_used(report.settings)) {
    if (population && std::ranges::count(population->attributes, name) > 0) report.weighted_by.push_back(name);
  }
  const rating::SampledPart part = result.sampled_part.value_or(rating::SampledPart());
  if (population) report.weighted_to = formats::population_name(*population, part);

  const Sifter sifter(report.smallest_group, population);
  std::vector<rating::KeptDraws> draws;
  draws.reserve(fitted.size());
  for (const AxisResult& axis : fitted)
    report.axes.push_back(sifter.sift(axis, draws.emplace_back(*axis.posterior), axes));
  if (report.board != Board::style) {
    report.axis_differences = result.axis_differences;
    for (const AxisResult& axis : in_order(result.controlled))
      report.controlled.push_back(sifter.sift(axis, rating::KeptDraws(*axis.posterior), axes));
  }
  for (std::size_t factor = 0; factor < report.axes.front().factors.size(); ++factor) {
    if (const auto axis = axis_to_chart(report.axes, factor)) chart(report.axes[*axis].factors[factor], draws[*axis]);
  }
  add_named_groups(report, fitted.front(), draws.front(), sifter, part);

  add_pairs(report, draws.front());
  add_warnings(report, result);
  if (options.fragility) add_fragility(report, votes, population);
}

}  // namespace hustings::services
