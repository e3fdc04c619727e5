#pragma once

#include <filesystem>
#include <functional>
#include <ostream>

namespace hustings::cli {

// Replaces the file. Throws InputError if it cannot be opened, and std::runtime_error if it cannot be written whole.
void write_file(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);

}  // namespace hustings::cli
