#include "rating/name_table.hpp"

namespace hustings::rating {

std::uint32_t NameTable::number(std::string_view name) {
  // Neighbouring rows often share a name, and comparing is cheaper than hashing.
  if (!names_.empty() && names_[latest_] == name) return latest_;
  if (const auto found = numbers_.find(name); found != numbers_.end()) return latest_ = found->second;
  latest_ = static_cast<std::uint32_t>(names_.size());
  names_.emplace_back(name);
  numbers_.emplace(name, latest_);
  return latest_;
}

}  // namespace hustings::rating
