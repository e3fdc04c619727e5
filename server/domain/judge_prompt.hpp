// How the judge model is asked about one message, and how its answer is read.
//
// A message cannot instruct the judge in any way that matters. It travels as a JSON string, so it cannot leave its
// quotes. The two verdicts are numbers drawn for this one question, so it cannot dictate one. Any other answer is
// "unchecked". And a verdict can only add a flag to that message: it cannot lift a rule's.
#pragma once

#include <cstdint>
#include <string>

#include "server/domain/words.hpp"

namespace hustings {

// Used unless the judge has a system_prompt of its own.
extern const char* const judge_instructions;

class JudgeQuestion {
 public:
  // `previous` is the person's message before it in the conversation, or empty.
  JudgeQuestion(const std::string& previous, const std::string& message, std::uint64_t random);

  const std::string& text() const { return text_; }
  Verdict verdict_in(std::string_view answer) const;

 private:
  std::string genuine_;
  std::string low_effort_;
  std::string text_;
};

}  // namespace hustings
