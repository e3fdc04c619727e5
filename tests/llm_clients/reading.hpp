#pragma once

#include <algorithm>
#include <string_view>
#include <tuple>

#include "llm_clients/stream/reply_reader.hpp"

namespace hustings::llm::testing {

// Feeds the body in pieces of the sizes that `next_size` gives.
template <class NextSize>
Completion read_in_pieces(const Dialect& dialect, std::string_view body, bool starts_in_reasoning, NextSize next_size) {
  ReplyReader reader(dialect, starts_in_reasoning);
  while (!body.empty()) {
    const std::size_t size = std::min<std::size_t>(body.size(), next_size());
    reader.feed(body.substr(0, size));
    body.remove_prefix(size);
  }
  return reader.finish(std::nullopt);
}

inline Completion read_whole(const Dialect& dialect, std::string_view body, bool starts_in_reasoning = false) {
  return read_in_pieces(dialect, body, starts_in_reasoning, [&] { return body.size(); });
}

inline bool same(const Completion& x, const Completion& y) {
  return std::tie(x.outcome, x.text, x.reasoning, x.finish_reason, x.usage) ==
         std::tie(y.outcome, y.text, y.reasoning, y.finish_reason, y.usage);
}

}  // namespace hustings::llm::testing
