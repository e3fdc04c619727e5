// Time-based one-time codes (RFC 6238): six digits that change every 30 seconds, as authenticator apps show them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/support/clock.hpp"

namespace hustings {

// In base32.
std::string new_code_secret();

// The number of the 30 seconds that the code is of, if those are now or next to now. Spaces in it are ignored.
std::optional<std::int64_t> step_of_code(const std::string& secret, std::string code, Time at);

}  // namespace hustings
