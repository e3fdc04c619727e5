#pragma once

#include <string>
#include <string_view>

namespace hustings::llm {

// Takes out the thoughts that some models write in tags before their answer. Once the answer has begun, tags are
// ordinary text, so code that mentions them is left alone. White space before the answer is dropped.
class ReasoningTags {
 public:
  explicit ReasoningTags(bool starts_in_reasoning) : closing_(starts_in_reasoning ? "</think>" : "") {}

  // Appends to `answer` and `reasoning` whatever is now certain.
  void feed(std::string_view text, std::string& answer, std::string& reasoning);
  void finish(std::string& answer, std::string& reasoning);

  // The provider has taken the thoughts out itself, so no closing tag is coming.
  void saw_reasoning_field();

 private:
  std::string held_;
  std::string_view closing_;  // Not empty while inside thoughts.
  bool answering_ = false;
  bool fed_ = false;
};

}  // namespace hustings::llm
