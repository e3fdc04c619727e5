#include "rating/planning/test_set.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "rating/planning/label_sets.hpp"

namespace hustings::rating::planning {

TestSet::TestSet(const Sources<const LabelSet*>& sets, const Scoring& scoring, bool numeric) : scoring_(scoring) {
  const LabelSet& humans = *sets[0];
  // Declared labels may be numbers in any order.
  const auto position = [&](std::uint32_t label) { return numeric ? humans.values[label] : label; };
  Sources<ItemCursor> cursors{ItemCursor(*sets[0]), ItemCursor(*sets[1]), ItemCursor(*sets[2])};
  std::vector<std::uint32_t> rater_numbers(humans.raters.size(), no_rater);
  std::vector<double> present;
  for (std::size_t i = 0; i < humans.items.size(); ++i) {
    const Sources<std::span<const Response>> given{cursors[0].responses_to(i), cursors[1].responses_to(i),
                                                   cursors[2].responses_to(i)};
    if (std::ranges::any_of(given, [](const auto& responses) { return responses.empty(); })) continue;
    present.clear();
    for (const auto& responses : given) {
      for (const Response& response : responses) present.push_back(position(response.label));
    }
    std::ranges::sort(present);
    present.erase(std::unique(present.begin(), present.end()), present.end());

    Item item{.starts = {labels_.size()}, .first_value = values_.size(), .labels = present.size()};
    for (int source = 0; source < 3; ++source) {
      for (const Response& response : given[source])
        labels_.push_back(std::ranges::lower_bound(present, position(response.label)) - present.begin());
      item.starts[source + 1] = labels_.size();
    }
    for (const Response& response : given[0]) {
      if (response.rater == no_rater) {
        rater_of_.push_back(no_rater);
        continue;
      }
      std::uint32_t& number = rater_numbers[response.rater];
      if (number == no_rater) {
        number = labels_of_rater_.size();
        labels_of_rater_.push_back(0);
      }
      ++labels_of_rater_[number];
      rater_of_.push_back(number);
    }
    rater_of_.resize(labels_.size());
    if (numeric) values_.insert(values_.end(), present.begin(), present.end());
    items_.push_back(item);
  }
}

double TestSet::effective_raters() const {
  const auto& each = labels_of_rater_;
  const double total = std::accumulate(each.begin(), each.end(), 0.0);
  return total * total / std::inner_product(each.begin(), each.end(), each.begin(), 0.0);
}

TestSet::Scorer::Scorer(const TestSet& set, std::uint64_t seed) : set_(set), dice_(seed) {}

ItemScore TestSet::Scorer::observed(std::size_t item) {
  clear(item);
  for (int source = 0; source < 3; ++source) count(source, labels(item, source, source));
  return score(item);
}

double TestSet::Scorer::lead(std::size_t item, Draw draw) {
  clear(item);
  const Labels humans = labels(item, 0, 0);
  if (draw == Draw::shuffled) {
    count(0, humans);
    deal(labels(item, 1, 2), set_.responses(item, 1));
    return score(item).lead;
  }
  resample(0, humans, humans.size());
  for (const int source : {1, 2}) {
    const Labels own = labels(item, source, source);
    resample(source, draw == Draw::own ? own : labels(item, 1, 2), own.size());
  }
  return score(item).lead;
}

std::vector<RaterEffect> TestSet::Scorer::rater_effects(std::size_t item) {
  const Labels humans = labels(item, 0, 0);
  const auto all = static_cast<double>(humans.size());
  const std::vector<double> leads = leads_with_each_label(item);
  double usual = 0;
  for (const std::uint32_t label : humans) usual += leads[label] / all;
  struct Own {
    double gain = 0;
    double labels = 0;
  };
  std::map<std::uint32_t, Own> by_rater;
  for (std::size_t k = 0; k < humans.size(); ++k) {
    Own& own = by_rater[set_.rater_of_[set_.items_[item].starts[0] + k]];
    own = {own.gain + leads[humans[k]] - usual, own.labels + 1};
  }
  by_rater.erase(no_rater);
  std::vector<RaterEffect> effects;
  effects.reserve(by_rater.size());
  for (const auto& [rater, own] : by_rater)
    effects.push_back({rater, own.labels < all ? std::optional(own.gain * all / (all - own.labels)) : std::nullopt});
  return effects;
}

// For each label that people gave: the mean lead when it takes the place of one of theirs. Only leaving a label out
// would misjudge a majority, which then turns into a tie.
std::vector<double> TestSet::Scorer::leads_with_each_label(std::size_t item) {
  observed(item);
  const Labels humans = labels(item, 0, 0);
  const std::size_t places = std::min<std::size_t>(humans.size(), 8);
  std::vector<int>& counts = counts_[0];
  std::vector<double> leads(counts.size());
  for (std::size_t label = 0; label < counts.size(); ++label) {
    if (counts[label] == 0) continue;
    ++counts[label];
    for (std::size_t place = 0; place < places; ++place) {
      int& replaced = counts[humans[place * humans.size() / places]];
      --replaced;
      leads[label] += score(item).lead / static_cast<double>(places);
      ++replaced;
    }
    --counts[label];
  }
  return leads;
}

void TestSet::Scorer::clear(std::size_t item) {
  for (auto& counts : counts_) counts.assign(set_.items_[item].labels, 0);
}

TestSet::Scorer::Labels TestSet::Scorer::labels(std::size_t item, int first_source, int last_source) const {
  const auto& starts = set_.items_[item].starts;
  return Labels(set_.labels_).subspan(starts[first_source], starts[last_source + 1] - starts[first_source]);
}

void TestSet::Scorer::count(int source, Labels given) {
  for (const std::uint32_t label : given) ++counts_[source][label];
}

// Each half of a random word makes one draw.
void TestSet::Scorer::resample(int source, Labels from, std::size_t draws) {
  int* counts = counts_[source].data();
  Dice dice = dice_;
  for (; draws >= 2; draws -= 2) {
    const std::uint64_t bits = dice();
    ++counts[from[(bits >> 32) * from.size() >> 32]];
    ++counts[from[(bits & 0xffffffff) * from.size() >> 32]];
  }
  if (draws == 1) ++counts[from[dice.below(from.size())]];
  dice_ = dice;
}

void TestSet::Scorer::deal(Labels pool, std::size_t to_a) {
  for (std::size_t k = 0; k < pool.size(); ++k) {
    const bool for_a = dice_.below(pool.size() - k) < to_a;
    to_a -= for_a ? 1 : 0;
    ++counts_[for_a ? 1 : 2][pool[k]];
  }
}

ItemScore TestSet::Scorer::score(std::size_t item) const {
  const Item& found = set_.items_[item];
  ItemCounts counts{{counts_[0], counts_[1], counts_[2]}};
  if (!set_.values_.empty()) counts.values = std::span(set_.values_).subspan(found.first_value, found.labels);
  return score_item(counts, set_.scoring_);
}

}  // namespace hustings::rating::planning
