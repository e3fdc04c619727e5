#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace hustings::formats {

// A file, standard input or a text, read a block at a time, without any byte order mark. Throws InputError.
class ByteSource {
 public:
  // "-" is standard input.
  static ByteSource open(const std::string& path);
  ByteSource(std::string name, std::string_view text);

  const std::string& name() const { return name_; }

  // The bytes not yet consumed; empty only at the end. The first block has up to a megabyte.
  std::string_view peek();
  void consume(std::size_t count) { position_ += count; }

  // Everything, if it is within the limit.
  std::string read_all(std::size_t limit);

 private:
  void skip_byte_order_mark();

  std::string name_;
  std::shared_ptr<std::FILE> file_;
  std::string block_;
  std::size_t position_ = 0;
};

}  // namespace hustings::formats
