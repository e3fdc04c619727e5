#pragma once

#include <string_view>

namespace hustings {

// True if the text asks nothing: greetings, "test", bare punctuation, keyboard mashing or one thing repeated.
bool is_throwaway(std::string_view text);

}  // namespace hustings
