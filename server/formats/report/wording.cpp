#include "server/formats/report/wording.hpp"

#include <algorithm>

#include <fmt/chrono.h>

#include "server/formats/fit/sentences.hpp"

namespace hustings::formats::report {
namespace {

bool is_thin(const Group& group) { return group.attendance.headcount() < thin_group; }

std::string with_sign(double value) {
  const std::string size = fmt::format("{:.2f}", std::abs(value));
  return (size == "0.00" ? "" : value < 0 ? "−" : "+") + size;
}

}  // namespace

std::string number(std::int64_t count) {
  return fmt::format("{}", fmt::group_digits(static_cast<std::uint64_t>(count)));
}

std::string counted(std::int64_t count, const std::string& one, const std::string& many) {
  return number(count) + " " + (count == 1 ? one : many.empty() ? one + "s" : many);
}

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string percent(const rating::Share& share) {
  return fmt::format("{} ({:.1f}–{:.1f})", percent(share.value), 100 * share.low, 100 * share.high);
}

std::string chance(double probability) {
  // Rounding must not carry it up to the threshold that it is under.
  if (probability < sure_enough) probability = std::min(probability, sure_enough - 0.01);
  return probability < 0.01 ? "<1%" : probability > 0.99 ? ">99%" : fmt::format("{:.0f}%", 100 * probability);
}

std::string signed_interval(const rating::Estimate& estimate) {
  return fmt::format("{} ({} to {})", with_sign(estimate.mean), with_sign(estimate.low), with_sign(estimate.high));
}

std::string rank_range(const rating::ModelResult& model) {
  return fmt::format("{} ({}–{})", model.rank, model.rank_low, model.rank_high);
}

std::string listed(const Texts& items, std::size_t most) {
  Texts shown(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(std::min(items.size(), most)));
  if (shown.size() < items.size()) shown.push_back(fmt::format("{} more", items.size() - shown.size()));
  std::string text;
  for (std::size_t i = 0; i < shown.size(); ++i)
    text += (i == 0 ? "" : i + 1 < shown.size() ? ", " : " and ") + shown[i];
  return text;
}

std::string date(Time time) {
  const std::tm day = fmt::gmtime(time / 1000);
  return fmt::format("{} {:%B %Y}", day.tm_mday, day);
}

std::string sentence(std::string clause) {
  if (clause.empty()) return clause;
  clause[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(clause[0])));
  return clause + ".";
}

std::string spoken(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return name;
}

std::string turnout(const rating::Attendance& attendance) {
  std::string text = counted(attendance.votes, "vote");
  if (attendance.people) text += " by " + counted(*attendance.people, "person", "people");
  if (attendance.people && attendance.unnamed_votes > 0) text += " and some who are not named";
  return text;
}

std::string marked_name(const Group& group) { return group.name + (is_thin(group) ? " †" : ""); }

std::string group_notes(const Report& report, const std::vector<Group>& groups, int hidden) {
  const char* unit = report.axes.front().attendance.people ? "people" : "votes";
  std::string notes;
  if (std::ranges::any_of(groups, is_thin)) notes += fmt::format(" †\u00a0Thin: under {} {}.", thin_group, unit);
  if (hidden > 0) {
    notes += fmt::format(" {} not shown, having under {} {}.", counted(hidden, "group is", "groups are"),
                         report.smallest_group, unit);
  }
  return notes;
}

const char* doubt_about_fit(const AxisReport& axis) {
  if (!axis.fit.diagnostics.converged) return "the fit did not converge";
  if (axis.fit.shared && axis.fit.shared->conversations < thin_group) return "few conversations were judged";
  if (axis.attendance.headcount() >= thin_group) return nullptr;
  return axis.attendance.people ? "few people voted" : "the votes are few";
}

Texts contenders(const std::vector<rating::ModelResult>& board) {
  Texts names;
  for (const auto& model : board) {
    if (model.component == 0 && (model.rank == 1 || model.rank_low == 1)) names.push_back(model.model);
  }
  return names;
}

}  // namespace hustings::formats::report
