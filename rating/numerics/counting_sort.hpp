#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace hustings::rating {

// A stable sort in linear time, for keys below `keys`. `spare` is working space that calls can share.
template <class Item, class Key>
void counting_sort(std::vector<Item>& items, std::vector<Item>& spare, std::size_t keys, Key key) {
  std::vector<std::uint32_t> next(keys + 1);
  for (const Item& item : items) ++next[key(item) + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  spare.resize(items.size());
  for (const Item& item : items) spare[next[key(item)]++] = item;
  items.swap(spare);
}

}  // namespace hustings::rating
