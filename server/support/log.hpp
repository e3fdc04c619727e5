// One JSON object a line, on standard error. Never pass a key, a token, or words of a person, model or provider.
#pragma once

#include <initializer_list>
#include <string>
#include <utility>

namespace hustings::log {

using Fields = std::initializer_list<std::pair<const char*, std::string>>;

void info(const char* event, Fields fields = {});
void warning(const char* event, Fields fields = {});
void error(const char* event, Fields fields = {});

}  // namespace hustings::log
