// Forgiving reads of a provider's JSON, where any field may be absent, null or of another type.
#pragma once

#include <optional>
#include <span>
#include <string>

#include <nlohmann/json.hpp>

#include "llm_clients/protocols/protocol.hpp"

namespace hustings::llm {

inline const Json& field(const Json& object, const char* key) {
  static const Json absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

inline std::span<const Json> items(const Json& list) {
  return list.is_array() ? std::span<const Json>(list.get_ref<const Json::array_t&>()) : std::span<const Json>();
}

inline const Json& first(const Json& list) { return items(list).empty() ? field(Json(), "") : list.front(); }

inline std::string text_at(const Json& object, const char* key) {
  const Json& value = field(object, key);
  return value.is_string() ? value.get<std::string>() : "";
}

// The bound keeps sums of counts, and their prices, far from overflow.
inline std::optional<int> count_at(const Json& object, const char* key) {
  const Json& value = field(object, key);
  if (!value.is_number_unsigned() || value.get<std::uint64_t>() > 100'000'000) return std::nullopt;
  return value.get<int>();
}

}  // namespace hustings::llm
