#pragma once

#include <map>
#include <string>

#include "server/domain/words.hpp"
#include "server/storage/database.hpp"
#include "server/support/clock.hpp"

namespace hustings::storage {

// One of a study's boards, of all its votes or of those in the snapshot that the public sees.
struct BoardKey {
  std::string study;
  Board board = Board::plain;
  bool in_public = false;

  auto operator<=>(const BoardKey&) const = default;
};

struct FitStamp {
  std::string input_hash;
  bool cold = true;
  Time fitted_at = 0;

  bool operator==(const FitStamp&) const = default;
};

std::optional<FitStamp> find_fit(Transaction&, const BoardKey& key);
std::string load_fit_result(Transaction&, const BoardKey& key);
void save_fit(Transaction&, const BoardKey& key, const FitStamp& stamp, const std::string& settings,
              const std::string& result);

// By axis. Saving a fit removes the draws of the one before.
std::map<std::string, std::string> load_draws(Transaction&, const BoardKey& key);
void save_draws(Transaction&, const BoardKey& key, const std::string& axis, const std::string& bytes);

}  // namespace hustings::storage
