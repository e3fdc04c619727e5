#pragma once

#include <string>

#include "server/domain/words.hpp"
#include "server/storage/database.hpp"
#include "server/support/clock.hpp"

namespace hustings::storage {

struct FitStamp {
  std::string input_hash;
  bool cold = true;
  Time fitted_at = 0;

  bool operator==(const FitStamp&) const = default;
};

std::optional<FitStamp> find_fit(Transaction&, const std::string& study, Board board);
std::string load_fit_result(Transaction&, const std::string& study, Board board);
void save_fit(Transaction&, const std::string& study, Board board, const FitStamp& stamp, const std::string& settings,
              const std::string& result);

}  // namespace hustings::storage
