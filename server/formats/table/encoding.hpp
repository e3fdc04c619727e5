#pragma once

#include <string>

#include "server/formats/table/byte_source.hpp"

namespace hustings::formats {

// The text in UTF-8. `encoding` is any name that iconv knows. Throws InputError.
ByteSource decoded(ByteSource source, const std::string& encoding);

}  // namespace hustings::formats
