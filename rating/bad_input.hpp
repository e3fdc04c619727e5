#pragma once

#include <stdexcept>

namespace hustings::rating {

// Votes, a population or settings that cannot be worked with. The message is ready to show to a user.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace hustings::rating
