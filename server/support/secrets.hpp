#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace hustings {

// Unguessable: two hexadecimal digits for each random byte.
std::string random_hex(std::size_t bytes);
std::uint64_t random_number();

// 64 hexadecimal digits. Tokens are stored only in this form.
std::string hash_of(std::string_view text);

// Takes the same time wherever the two differ.
bool same_secret(std::string_view first, std::string_view second);

}  // namespace hustings
