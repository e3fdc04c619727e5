// Files built into the binary by cmake/embed.cmake, in order of path.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

namespace hustings {

struct EmbeddedFile {
  std::string_view path;
  std::string_view bytes;
  std::string_view hash;
};

std::span<const EmbeddedFile> default_files();    // config/defaults
std::span<const EmbeddedFile> migration_files();  // schema
std::span<const EmbeddedFile> page_files();       // web, bundled

// Null if there is none.
inline const EmbeddedFile* find_file(std::span<const EmbeddedFile> files, std::string_view path) {
  const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
  return found == files.end() ? nullptr : &*found;
}

}  // namespace hustings
