// How a model is asked to mark the personal details in a person's messages, and how its answer is read.
//
// The answer can only point at words that are there, so the model cannot rewrite anything. Each question ends with a
// message that names someone made up for it. A model that misses that name has not done the job, whether it is too
// small, was cut short, or obeyed a message that told it to mark nothing.
#pragma once

#include <variant>

#include "server/domain/conversation.hpp"
#include "server/domain/label_answer.hpp"
#include "server/domain/text/marks.hpp"

namespace hustings {

extern const char* const redactor_instructions;

class RedactorQuestion {
 public:
  RedactorQuestion(const std::vector<Turn>& turns, std::uint64_t random);

  std::string text() const;
  std::variant<Marks, InvalidAnswer> marks_in(std::string_view answer) const;

 private:
  std::string planted_name_;
  std::vector<std::string> messages_;
};

}  // namespace hustings
