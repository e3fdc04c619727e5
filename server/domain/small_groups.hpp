// The one rule for what the explorer, the API, a report and a release may show in public.
#pragma once

#include <cstdint>
#include <optional>

namespace hustings {

// The named people, since any unnamed votes may be theirs too. Where no vote names anyone, the votes.
inline std::int64_t group_size(std::optional<std::int64_t> people, std::int64_t votes) {
  return people.value_or(votes);
}

// For anything that has `people` and `votes`.
template <class Group>
bool is_small_group(const Group& group, int smallest_group) {
  return group_size(group.people, group.votes) < smallest_group;
}

// What was asked for, or else the study's own. Throws InputError if that would lower it.
int raise_smallest_group(int own, std::optional<int> asked);

}  // namespace hustings
