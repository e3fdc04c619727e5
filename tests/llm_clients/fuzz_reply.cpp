// For libFuzzer; see scripts/fuzz. Any bytes must give valid text, and the same reply however they are split.
#include <cstdint>
#include <cstdlib>

#include <nlohmann/json.hpp>

#include "llm_clients/failures.hpp"
#include "tests/llm_clients/reading.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace hustings::llm;
  const std::string_view body(reinterpret_cast<const char*>(data), size);
  const bool in_reasoning = size % 4 == 0;
  for (const Dialect* dialect : {&chat_completions, &anthropic_messages, &gemini}) {
    const Completion whole = testing::read_whole(*dialect, body, in_reasoning);
    const Completion split = testing::read_in_pieces(*dialect, body, in_reasoning, [&] { return 1 + size % 7; });
    const bool shown = whole.outcome == Outcome::complete || whole.outcome == Outcome::cut;
    // dump() throws on invalid UTF-8.
    if (!testing::same(whole, split) || (shown && whole.text.empty()) ||
        Json{whole.text, whole.reasoning}.dump().empty())
      std::abort();
  }
  read_error_response(400, {{"retry-after", std::string(body.substr(0, 40))}}, body);
  return 0;
}
