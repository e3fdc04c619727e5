// Studies with one planted finding, or none, where being right on average is not enough.
#pragma once

#include <string_view>

namespace hustings::bench {

// Prints a table of the cases whose names hold `wanted`, and returns whether all met their targets.
bool run_hard_cases(int studies, std::string_view wanted);

}  // namespace hustings::bench
