#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

#include "server/formats/votes/layout.hpp"

namespace hustings::formats {

// A row's votes, in the order of rating::Outcome, or why it has none.
struct RowVotes {
  std::array<std::uint32_t, 3> counts{};
  const char* skipped = nullptr;
  bool blank_count = false;  // Read as 0, which is what a pivot table means by it.
};

// Reads who won. An unknown outcome is a RowError, never a tie.
class OutcomeReader {
 public:
  explicit OutcomeReader(const VoteFileOptions& options);

  RowVotes read(const Layout& layout, Cells cells);

 private:
  RowVotes read_word(const Layout& layout, Cells cells);

  std::map<std::string, RowVotes> words_;             // By column_key.
  std::map<std::string, RowVotes, std::less<>> met_;  // By the file's own spelling, once that is beyond doubt.
};

}  // namespace hustings::formats
