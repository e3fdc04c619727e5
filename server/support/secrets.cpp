#include "server/support/secrets.hpp"

#include <array>
#include <cmath>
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

const unsigned char* bytes_of(std::string_view text) { return reinterpret_cast<const unsigned char*>(text.data()); }

constexpr int base64url = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

std::string signature_of(std::string_view text, std::string_view key) {
  prepare();
  std::array<unsigned char, crypto_generichash_BYTES> hash{};
  crypto_generichash(hash.data(), hash.size(), bytes_of(text), text.size(), bytes_of(key), key.size());
  return to_hex(hash);
}

}  // namespace

std::string random_hex(std::size_t bytes) {
  prepare();
  std::vector<unsigned char> random(bytes);
  randombytes_buf(random.data(), random.size());
  return to_hex(random);
}

std::uint64_t random_number() {
  prepare();
  std::uint64_t number = 0;
  randombytes_buf(&number, sizeof number);
  return number;
}

double random_fraction() { return std::ldexp(static_cast<double>(random_number() >> 11), -53); }

std::string hash_of(std::string_view text) { return signature_of(text, {}); }

std::string sha256_of(std::string_view text) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
  crypto_hash_sha256(hash.data(), bytes_of(text), text.size());
  return to_hex(hash);
}

bool same_secret(std::string_view first, std::string_view second) {
  const std::string hash = hash_of(first);
  return sodium_memcmp(hash.data(), hash_of(second).data(), hash.size()) == 0;
}

std::string signed_text(std::string_view text, std::string_view key) {
  std::string encoded(sodium_base64_encoded_len(text.size(), base64url) - 1, 0);
  sodium_bin2base64(encoded.data(), encoded.size() + 1, bytes_of(text), text.size(), base64url);
  return encoded + "." + signature_of(encoded, key);
}

std::optional<std::string> verified_text(std::string_view signed_form, std::string_view key) {
  const auto dot = signed_form.find('.');
  const std::string_view encoded = signed_form.substr(0, dot);
  if (dot == signed_form.npos || !same_secret(signed_form.substr(dot + 1), signature_of(encoded, key)))
    return std::nullopt;
  return from_base64url(encoded);
}

std::optional<std::string> from_base64url(std::string_view text) {
  std::string bytes(text.size(), 0);
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(), text.size(), "=",
                        &size, nullptr, base64url) != 0) {
    return std::nullopt;
  }
  return bytes.substr(0, size);
}

std::string hash_password(std::string_view password) {
  prepare();
  std::array<char, crypto_pwhash_argon2id_STRBYTES> hash{};
  if (crypto_pwhash_argon2id_str(hash.data(), password.data(), password.size(),
                                 crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                                 crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE) != 0) {
    throw std::bad_alloc();
  }
  return hash.data();
}

bool is_password(const std::string& hash, std::string_view password) {
  prepare();
  return crypto_pwhash_argon2id_str_verify(hash.c_str(), password.data(), password.size()) == 0;
}

}  // namespace hustings
