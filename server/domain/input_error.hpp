#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace hustings {

// A file or flag that its author has to correct. The message names the file, the place and the cause;
// the program prints it and exits with 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The end of a message about an unknown name: "did you mean 'x'?" when one of `known` is close, else a list of them.
std::string suggest(std::string_view unknown, const std::vector<std::string>& known);

}  // namespace hustings
