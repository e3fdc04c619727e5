#include "server/domain/basics.hpp"

#include <sstream>

namespace hustings {

std::string levels_text(const Answers& answers) {
  std::string text;
  for (const auto& [attribute, level] : answers)
    text.append(text.empty() ? "" : ";").append(attribute).append("=") += level;
  return text;
}

Answers answers_in(const std::string& levels) {
  Answers answers;
  std::istringstream parts(levels);
  for (std::string attribute; std::getline(parts, attribute, '=');) std::getline(parts, answers[attribute], ';');
  return answers;
}

std::string filled(const std::string& text, const std::map<std::string, std::string>& values) {
  std::string out;
  std::size_t copied = 0;
  for (auto open = text.find('{'); open != text.npos; open = text.find('{', open + 1)) {
    const auto close = text.find_first_of("{}", open + 1);
    if (close == text.npos || text[close] == '{') continue;
    const auto value = values.find(text.substr(open + 1, close - open - 1));
    if (value == values.end()) continue;
    out.append(text, copied, open - copied) += value->second;
    copied = close + 1;
  }
  return out.append(text, copied);
}

}  // namespace hustings
