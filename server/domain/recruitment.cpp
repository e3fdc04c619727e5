#include "server/domain/recruitment.hpp"

#include <algorithm>
#include <cctype>

namespace hustings {
namespace {

bool might_cover(const Quota& quota, const Answers& answers) {
  return std::ranges::all_of(quota.levels, [&](const auto& level) {
    const auto given = answers.find(level.first);
    return given == answers.end() || given->second == level.second;
  });
}

// Looks for answers, beginning with these, that the quotas would take. Past its steps, it supposes that there are some.
bool has_open_cell(const Recruitment& recruitment, const Fill& fill, Answers answers, int& steps) {
  if (--steps < 0) return true;
  if (!fits_quotas(recruitment, fill, answers)) return false;
  if (answers.size() == recruitment.quota_levels.size()) return true;
  const auto& [attribute, levels] = *std::next(recruitment.quota_levels.begin(), std::ssize(answers));
  for (const auto& level : levels) {
    answers[attribute] = level;
    if (has_open_cell(recruitment, fill, answers, steps)) return true;
  }
  return false;
}

}  // namespace

bool is_platform_id(std::string_view text) {
  const auto plain = [](unsigned char c) { return std::isalnum(c) != 0; };
  const auto allowed = [&](char c) { return plain(c) || c == '.' || c == '_' || c == '@' || c == '-'; };
  return !text.empty() && text.size() <= 100 && plain(text[0]) && std::ranges::all_of(text, allowed);
}

bool Quota::covers(const Answers& answers) const { return std::ranges::includes(answers, levels); }

void Fill::add(const Recruitment& recruitment, const Answers& answers, std::int64_t people) {
  total += people;
  for (std::size_t i = 0; i < quotas.size(); ++i) quotas[i] += recruitment.quotas[i].covers(answers) ? people : 0;
}

bool fits_quotas(const Recruitment& recruitment, const Fill& fill, const Answers& answers) {
  bool in_a_full_one = false;
  bool wanted = recruitment.quotas.empty();
  for (std::size_t i = 0; i < fill.quotas.size(); ++i) {
    const Quota& quota = recruitment.quotas[i];
    const bool has_room = fill.quotas[i] < quota.places;
    in_a_full_one |= !has_room && quota.covers(answers);
    wanted |= has_room && might_cover(quota, answers);
  }
  return recruitment.quota_rule == QuotaRule::every ? !in_a_full_one : wanted;
}

bool is_full(const Recruitment& recruitment, const Fill& fill) {
  if (recruitment.places && fill.total >= *recruitment.places) return true;
  int steps = 2000;
  return !has_open_cell(recruitment, fill, {}, steps);
}

}  // namespace hustings
