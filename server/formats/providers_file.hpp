#pragma once

#include "server/domain/outside.hpp"
#include "server/formats/table/byte_source.hpp"

namespace hustings::formats {

// What the console may reach (docs/console.md). Throws InputError.
Outside read_providers(ByteSource source);

}  // namespace hustings::formats
