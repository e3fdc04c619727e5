// The values that every other part of the domain is made of.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace hustings {

// Millionths of a currency's unit: that of the models' prices, or of the participants' pay.
using Money = std::int64_t;
inline constexpr double money_unit = 1e6;
inline constexpr Money penny = 10'000;

inline double in_currency(Money amount) { return static_cast<double>(amount) / money_unit; }

// From an attribute to a level. A missing level has no entry.
using Answers = std::map<std::string, std::string>;

// As a stratum's name, "age=55+;country=US", or empty; and back.
std::string levels_text(const Answers& answers);
Answers answers_in(const std::string& levels);

// The text with each {name} replaced by its value. Values are not searched for further names.
std::string filled(const std::string& text, const std::map<std::string, std::string>& values);

}  // namespace hustings
