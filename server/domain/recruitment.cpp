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
  // Under `every`, quotas are ceilings on some groups, and others may still be wanted up to the study's places.
  if (recruitment.quota_rule == QuotaRule::every) return false;
  for (std::size_t i = 0; i < fill.quotas.size(); ++i) {
    if (fill.quotas[i] < recruitment.quotas[i].places) return false;
  }
  return !fill.quotas.empty();
}

}  // namespace hustings
