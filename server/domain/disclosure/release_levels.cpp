#include "server/domain/disclosure/release_levels.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "rating/votes.hpp"

namespace hustings::disclosure {
namespace {

using rating::missing_level;
using Groups = std::map<Combination, std::vector<std::size_t>>;

std::size_t known_in(const Combination& levels) { return levels.size() - std::ranges::count(levels, missing_level); }

Combination without(Combination levels, std::size_t attribute) {
  levels[attribute] = missing_level;
  return levels;
}

void merge(Groups& groups, const Combination& from, const Combination& into) {
  const auto moved = groups.extract(from);
  std::ranges::copy(moved.mapped(), std::back_inserter(groups[into]));
}

// The attribute with the most levels splits people most finely, so it is the first to go. Then the last asked.
std::vector<std::size_t> order_of_blanking(const Groups& groups, std::size_t attributes) {
  std::vector<std::set<std::int16_t>> levels(attributes);
  for (const auto& group : groups) {
    for (std::size_t i = 0; i < attributes; ++i) {
      if (group.first[i] != missing_level) levels[i].insert(group.first[i]);
    }
  }
  std::vector<std::size_t> order(attributes);
  std::iota(order.rbegin(), order.rend(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return levels[i].size(); });
  return order;
}

// Each rare group with this many levels loses one: if it can, one whose loss puts it in a large enough group.
void blank_one_level(Groups& groups, std::size_t known, const std::vector<std::size_t>& order, std::size_t smallest) {
  std::set<Combination> rare;
  for (const auto& [levels, members] : groups) {
    if (known_in(levels) == known && members.size() < smallest) rare.insert(levels);
  }
  for (const std::size_t attribute : order) {
    std::map<Combination, std::vector<Combination>> joining;
    for (const auto& levels : rare) {
      if (levels[attribute] != missing_level) joining[without(levels, attribute)].push_back(levels);
    }
    for (const auto& [wider, parts] : joining) {
      std::size_t size = groups.contains(wider) ? groups[wider].size() : 0;
      for (const auto& part : parts) size += groups[part].size();
      if (size < smallest) continue;
      for (const auto& part : parts) {
        merge(groups, part, wider);
        rare.erase(part);
      }
    }
  }
  for (const auto& levels : rare) {
    const auto first = std::ranges::find_if(order, [&](std::size_t i) { return levels[i] != missing_level; });
    merge(groups, levels, without(levels, *first));
  }
}

// A few people with no levels at all would be plain to see as the study's rarest.
void fill_blank_group(Groups& groups, const Combination& blank, std::size_t smallest, std::mt19937_64& random) {
  auto hidden = groups.extract(blank);
  if (!hidden) return;
  std::vector<std::size_t>& members = hidden.mapped();
  while (members.size() < smallest && !groups.empty()) {
    const auto [least, most] =
        std::ranges::minmax_element(groups, {}, [](const auto& each) { return each.second.size(); });
    if (auto& others = most->second; others.size() > smallest) {
      std::swap(others[std::uniform_int_distribution<std::size_t>(0, others.size() - 1)(random)], others.back());
      members.push_back(others.back());
      others.pop_back();
    } else {
      std::ranges::copy(least->second, std::back_inserter(members));
      groups.erase(least);
    }
  }
  groups.insert(std::move(hidden));
}

void suppress_rare(std::vector<Combination>& people, std::size_t smallest_group, std::mt19937_64& random) {
  if (people.empty()) return;
  const std::size_t attributes = people.front().size();
  Groups groups;
  for (std::size_t person = 0; person < people.size(); ++person) groups[people[person]].push_back(person);
  const auto order = order_of_blanking(groups, attributes);
  for (std::size_t known = attributes; known > 0; --known) blank_one_level(groups, known, order, smallest_group);
  fill_blank_group(groups, Combination(attributes, missing_level), smallest_group, random);
  for (const auto& [levels, members] : groups) {
    for (const std::size_t person : members) people[person] = levels;
  }
}

// Each says whether it changed anything.

// Age in one release and politics in the next would together be a combination that neither has checked.
bool keep_to_earlier_releases(const std::vector<ReleasedPerson>& people, std::vector<Combination>& shown) {
  bool changed = false;
  for (std::size_t person = 0; person < people.size(); ++person) {
    const Combination& counted = people[person].counted;
    const Combination& released = people[person].released;
    if (!tells_more(shown[person], released) || !tells_more(released, shown[person])) continue;
    for (std::size_t i = 0; i < counted.size(); ++i)
      shown[person][i] = counted[i] == released[i] ? counted[i] : missing_level;
    changed = true;
  }
  return changed;
}

bool cover_unshown(const std::vector<ReleasedPerson>& people, std::size_t attribute, std::size_t smallest,
                   bool by_cohort, std::vector<Combination>& shown, std::mt19937_64& random) {
  const auto group_of = [&](std::size_t person) {
    return std::pair(people[person].counted[attribute], by_cohort ? people[person].cohort : 0);
  };
  std::map<std::pair<std::int16_t, int>, std::size_t> unshown;
  for (std::size_t person = 0; person < people.size(); ++person) {
    if (people[person].counted[attribute] != shown[person][attribute]) ++unshown[group_of(person)];
  }
  bool changed = false;
  for (const auto& [group, count] : unshown) {
    if (count >= smallest) continue;
    const std::int16_t level = group.first;
    std::vector<std::size_t> showing;
    for (std::size_t person = 0; person < people.size(); ++person) {
      if (shown[person][attribute] == level && group_of(person) == group) showing.push_back(person);
    }
    std::ranges::shuffle(showing, random);
    // Someone whose level is out already would cover nobody.
    std::ranges::stable_partition(showing,
                                  [&](std::size_t person) { return people[person].released[attribute] != level; });
    showing.resize(std::min(showing.size(), smallest - count));
    for (const std::size_t person : showing) shown[person][attribute] = missing_level;
    changed |= !showing.empty();
  }
  return changed;
}

}  // namespace

bool tells_more(const Combination& levels, const Combination& known) {
  return !std::ranges::equal(levels, known,
                             [](auto level, auto old) { return level == missing_level || level == old; });
}

std::vector<Combination> choose_release_levels(const std::vector<ReleasedPerson>& people, std::size_t smallest_group,
                                               std::uint64_t seed) {
  std::vector<Combination> shown;
  shown.reserve(people.size());
  for (const ReleasedPerson& person : people)
    shown.push_back(person.shares ? person.counted : Combination(person.counted.size(), missing_level));
  std::mt19937_64 random(seed);
  // It ends, since only going back to an earlier release adds a level, and nobody does that twice.
  for (bool changed = !people.empty(); changed;) {
    suppress_rare(shown, smallest_group, random);
    changed = keep_to_earlier_releases(people, shown);
    for (std::size_t i = 0; !changed && i < shown[0].size(); ++i)
      changed = cover_unshown(people, i, smallest_group, true, shown, random) ||
                cover_unshown(people, i, smallest_group, false, shown, random);
  }
  return shown;
}

}  // namespace hustings::disclosure
