#include "server/cli/output_file.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>

#include "server/domain/input_error.hpp"

namespace hustings::cli {

void write_file(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write) {
  std::ofstream out(path, std::ios::binary);
  if (!out) throw InputError(path.string() + ": " + std::strerror(errno));
  write(out);
  out.close();
  if (!out) throw std::runtime_error(path.string() + ": " + std::strerror(errno));
}

}  // namespace hustings::cli
