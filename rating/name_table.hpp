#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

namespace hustings::rating {

// Numbers names from 0 in order of first appearance.
class NameTable {
 public:
  std::uint32_t number(std::string_view name);
  std::size_t size() const { return names_.size(); }
  std::vector<std::string> names() && { return std::move(names_); }

 private:
  struct Hash {
    using is_transparent = void;
    std::size_t operator()(std::string_view name) const { return boost::hash<std::string_view>{}(name); }
  };

  boost::unordered_flat_map<std::string, std::uint32_t, Hash, std::equal_to<>> numbers_;
  std::vector<std::string> names_;
  std::uint32_t latest_ = 0;
};

}  // namespace hustings::rating
