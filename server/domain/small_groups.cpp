#include "server/domain/small_groups.hpp"

#include <fmt/format.h>

#include "server/domain/input_error.hpp"

namespace hustings {

int raise_smallest_group(int own, std::optional<int> asked) {
  if (asked && *asked < own)
    throw InputError(fmt::format("The smallest group can be raised, but not below the study's {}.", own));
  return asked.value_or(own);
}

}  // namespace hustings
