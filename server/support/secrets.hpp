#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace hustings {

// Unguessable: two hexadecimal digits for each random byte.
std::string random_hex(std::size_t bytes);
std::uint64_t random_number();
double random_fraction();  // From 0 up to 1.

// 64 hexadecimal digits. Tokens are stored only in this form.
std::string hash_of(std::string_view text);

// For others to check with their own tools.
std::string sha256_of(std::string_view text);

// Takes the same time wherever the two differ.
bool same_secret(std::string_view first, std::string_view second);

// The text in a form that anyone can carry, and only the key's holder can make.
std::string signed_text(std::string_view text, std::string_view key);
std::optional<std::string> verified_text(std::string_view signed_form, std::string_view key);

// Without padding. Nothing if it is not base64url.
std::optional<std::string> from_base64url(std::string_view text);

// Argon2id. Each call takes about a tenth of a second and 64 MB.
std::string hash_password(std::string_view password);
bool is_password(const std::string& hash, std::string_view password);

}  // namespace hustings
