#include "server/support/clock.hpp"

#include <fmt/chrono.h>

namespace hustings {

std::string iso_time(Time time) { return fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(time / 1000), time % 1000); }

}  // namespace hustings
