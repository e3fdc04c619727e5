#include "server/support/secrets.hpp"

#include <array>
#include <span>
#include <stdexcept>
#include <vector>

#include <sodium.h>

namespace hustings {
namespace {

void prepare() {
  static const bool ready = sodium_init() >= 0;
  if (!ready) throw std::runtime_error("libsodium cannot start");
}

std::string to_hex(std::span<const unsigned char> bytes) {
  std::string hex(bytes.size() * 2, 0);
  sodium_bin2hex(hex.data(), hex.size() + 1, bytes.data(), bytes.size());
  return hex;
}

}  // namespace

std::string random_hex(std::size_t bytes) {
  prepare();
  std::vector<unsigned char> random(bytes);
  randombytes_buf(random.data(), random.size());
  return to_hex(random);
}

std::uint64_t random_number() { return std::stoull(random_hex(8), nullptr, 16); }

std::string hash_of(std::string_view text) {
  prepare();
  std::array<unsigned char, crypto_generichash_BYTES> hash{};
  crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(text.data()), text.size(),
                     nullptr, 0);
  return to_hex(hash);
}

bool same_secret(std::string_view first, std::string_view second) {
  const std::string hash = hash_of(first);
  return sodium_memcmp(hash.data(), hash_of(second).data(), hash.size()) == 0;
}

}  // namespace hustings
