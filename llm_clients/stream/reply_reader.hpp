#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "llm_clients/protocols/protocol.hpp"
#include "llm_clients/stream/event_splitter.hpp"
#include "llm_clients/stream/reasoning_tags.hpp"

namespace hustings::llm {

// Reads the body of a successful response, whatever the bytes. Any split of them gives the same completion.
class ReplyReader {
 public:
  ReplyReader(const Dialect& dialect, bool starts_in_reasoning);
  ReplyReader(const ReplyReader&) = delete;
  ReplyReader& operator=(const ReplyReader&) = delete;

  // Says whether the model produced anything, thoughts included.
  bool feed(std::string_view bytes);

  // The answer so far. It only ever grows, by whole characters.
  const std::string& text() const { return reply_.text; }

  bool has_finish_reason() const { return !reply_.finish_reason.empty(); }

  // Nothing further can change the result.
  bool settled() const { return settled_; }

  // `interruption` is why the body ended early, if it did. A good finish reason outweighs it.
  Completion finish(std::optional<Failure> interruption);

 private:
  void read_payload(std::string_view payload);
  void read_event(const Json& event);
  void apply(Update update);
  void enforce_limits();
  void settle(Outcome outcome, std::optional<Failure> failure = std::nullopt);

  const Dialect& dialect_;
  EventSplitter splitter_;
  ReasoningTags tags_;
  Completion reply_;
  Outcome ending_ = Outcome::failed;
  bool refusal_ = false;
  bool saw_event_ = false;
  bool produced_ = false;
  bool settled_ = false;
};

}  // namespace hustings::llm
