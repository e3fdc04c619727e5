#pragma once

#include <exception>

namespace hustings::rating {

// Thrown by any long work soon after a stop is requested.
class Stopped : public std::exception {
 public:
  const char* what() const noexcept override { return "the work was stopped"; }
};

}  // namespace hustings::rating
