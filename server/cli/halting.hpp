#pragma once

#include <functional>

#include "server/services/annotation/reading.hpp"

namespace hustings::cli {

// After one Ctrl-C, calls under way may finish, since they are paid for. After another, they are dropped.
std::function<services::Halt()> halt_on_signals();

}  // namespace hustings::cli
