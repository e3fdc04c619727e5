#include "server/support/one_time_codes.hpp"

#include <array>
#include <cstdlib>
#include <memory>
#include <new>

#include <liboath/oath.h>
#include <sodium.h>

namespace hustings {
namespace {

constexpr std::size_t secret_bytes = 20;
constexpr std::size_t code_digits = 6;

using OathText = std::unique_ptr<char, decltype(&std::free)>;

void start_oath() { [[maybe_unused]] static const int started = oath_init(); }

}  // namespace

std::string new_code_secret() {
  start_oath();
  std::array<char, secret_bytes> bytes{};
  randombytes_buf(bytes.data(), bytes.size());
  char* text = nullptr;
  std::size_t size = 0;
  if (oath_base32_encode(bytes.data(), bytes.size(), &text, &size) != OATH_OK) throw std::bad_alloc();
  return OathText(text, std::free).get();
}

std::optional<std::int64_t> step_of_code(const std::string& secret, std::string code, Time at) {
  start_oath();
  std::erase(code, ' ');
  char* bytes = nullptr;
  std::size_t size = 0;
  if (oath_base32_decode(secret.data(), secret.size(), &bytes, &size) != OATH_OK) return std::nullopt;
  const OathText owned(bytes, std::free);
  if (size < secret_bytes || code.size() != code_digits || code.find_first_not_of("0123456789") != code.npos)
    return std::nullopt;
  std::uint64_t step = 0;
  const int found = oath_totp_validate3(bytes, size, at / 1000, OATH_TOTP_DEFAULT_TIME_STEP_SIZE,
                                        OATH_TOTP_DEFAULT_START_TIME, 1, nullptr, &step, code.c_str());
  return found < 0 ? std::nullopt : std::optional(static_cast<std::int64_t>(step));
}

}  // namespace hustings
