#pragma once

namespace hustings {

// Of this program, such as "1.0.0".
const char* version();

}  // namespace hustings
