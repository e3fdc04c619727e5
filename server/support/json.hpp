#pragma once

#include <nlohmann/json_fwd.hpp>

namespace hustings {

// Keeps keys in the order written, which people reading a board rely on.
using Json = nlohmann::ordered_json;

}  // namespace hustings
