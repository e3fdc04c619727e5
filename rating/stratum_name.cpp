#include "rating/stratum_name.hpp"

#include <algorithm>

#include <boost/algorithm/string/split.hpp>

#include "rating/bad_input.hpp"

namespace hustings::rating {
namespace {

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  boost::split(parts, text, [separator](char c) { return c == separator; });
  return parts;
}

}  // namespace

std::vector<Condition> parse_stratum(std::string_view name) {
  std::vector<Condition> conditions;
  if (name == "all") return conditions;
  const std::string quoted = "the stratum \"" + std::string(name) + "\"";
  for (const auto& part : split(name, ';')) {
    const auto equals = part.find('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == part.size()) {
      throw BadInput(quoted + " should look like \"country=US;age=55+\"");
    }
    Condition condition{part.substr(0, equals), part.substr(equals + 1)};
    if (std::ranges::count(conditions, condition.attribute, &Condition::attribute) > 0) {
      throw BadInput(quoted + " names \"" + condition.attribute + "\" twice");
    }
    conditions.push_back(std::move(condition));
  }
  return conditions;
}

std::string stratum_name(const std::vector<Condition>& conditions) {
  std::string name;
  for (const auto& [attribute, level] : conditions) {
    name.append(name.empty() ? "" : ";").append(attribute).append("=").append(level);
  }
  return conditions.empty() ? "all" : name;
}

bool is_same_stratum(std::string_view first, std::string_view second) {
  return std::ranges::is_permutation(parse_stratum(first), parse_stratum(second));
}

std::vector<std::string> parse_factor(std::string_view name) {
  auto attributes = split(name, ':');
  for (const auto& attribute : attributes) {
    if (attribute.empty() || std::ranges::count(attributes, attribute) > 1) {
      throw BadInput("the factor \"" + std::string(name) +
                     "\" should be an attribute, or a cross of different ones such as \"country:age\"");
    }
  }
  return attributes;
}

}  // namespace hustings::rating
