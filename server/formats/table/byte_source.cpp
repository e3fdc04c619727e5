#include "server/formats/table/byte_source.hpp"

#include <cerrno>
#include <cstring>

#include <fmt/format.h>

#include "server/domain/input_error.hpp"

namespace hustings::formats {

ByteSource ByteSource::open(const std::string& path) {
  ByteSource source(path == "-" ? "standard input" : path, "");
  std::FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (file == nullptr) throw InputError(fmt::format("{}: {}", path, std::strerror(errno)));
  source.file_.reset(file, std::fclose);
  source.skip_byte_order_mark();
  return source;
}

ByteSource::ByteSource(std::string name, std::string_view text) : name_(std::move(name)), block_(text) {
  skip_byte_order_mark();
}

void ByteSource::skip_byte_order_mark() {
  if (peek().starts_with("\xEF\xBB\xBF")) consume(3);
}

std::string_view ByteSource::peek() {
  if (position_ == block_.size() && file_) {
    block_.resize(1 << 20);
    block_.resize(std::fread(block_.data(), 1, block_.size(), file_.get()));
    position_ = 0;
    if (std::ferror(file_.get()) != 0) throw InputError(fmt::format("{}: {}", name_, std::strerror(errno)));
  }
  return std::string_view(block_).substr(position_);
}

std::string ByteSource::read_all(std::size_t limit) {
  std::string text;
  for (auto block = peek(); !block.empty(); block = peek()) {
    text += block;
    consume(block.size());
    if (text.size() > limit) throw InputError(fmt::format("{}: the file is larger than {} bytes", name_, limit));
  }
  return text;
}

}  // namespace hustings::formats
