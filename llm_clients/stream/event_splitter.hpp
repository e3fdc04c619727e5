#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace hustings::llm {

// Cuts a body of server-sent events into their payloads, however the network splits it. Lines that are no part of
// that format make a payload too, since Gemini reports errors so, and some gateways answer in plain JSON.
class EventSplitter {
 public:
  using OnPayload = std::function<void(std::string_view)>;
  static constexpr std::size_t max_event_bytes = 4 << 20;

  explicit EventSplitter(OnPayload on_payload) : on_payload_(std::move(on_payload)) {}

  // False once one event has outgrown max_event_bytes.
  [[nodiscard]] bool feed(std::string_view bytes);
  void finish();

 private:
  void end_line();
  void end_event();

  OnPayload on_payload_;
  std::string line_;
  std::string data_;
  std::string stray_;
  bool after_return_ = false;
};

}  // namespace hustings::llm
