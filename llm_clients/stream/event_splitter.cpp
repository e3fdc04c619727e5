#include "llm_clients/stream/event_splitter.hpp"

#include <algorithm>

namespace hustings::llm {

bool EventSplitter::feed(std::string_view bytes) {
  while (!bytes.empty()) {
    if (after_return_ && bytes.front() == '\n') bytes.remove_prefix(1);
    const auto length = std::ranges::find_if(bytes, [](char c) { return c == '\n' || c == '\r'; }) - bytes.begin();
    line_ += bytes.substr(0, length);
    bytes.remove_prefix(length);
    if (line_.size() + data_.size() + stray_.size() > max_event_bytes) return false;
    after_return_ = bytes.starts_with('\r');
    if (bytes.empty()) break;
    bytes.remove_prefix(1);
    end_line();
  }
  return true;
}

void EventSplitter::finish() {
  end_line();
  end_event();
}

void EventSplitter::end_line() {
  std::string_view line = line_;
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  if (line.empty()) {
    end_event();
  } else if (line.starts_with("data:")) {
    if (!data_.empty()) data_ += '\n';
    data_ += line.substr(line.starts_with("data: ") ? 6 : 5);
  } else if (line.starts_with("error:")) {
    // How llama.cpp reported a failure until September 2025.
    data_ = std::string("{\"error\":").append(line.substr(6)) + "}";
  } else if (!line.starts_with(':') && !line.starts_with("event:") && !line.starts_with("id:") &&
             !line.starts_with("retry:")) {
    stray_.append(line) += '\n';
  }
  line_.clear();
}

void EventSplitter::end_event() {
  for (std::string* payload : {&data_, &stray_}) {
    if (!payload->empty()) on_payload_(*payload);
    payload->clear();
  }
}

}  // namespace hustings::llm
