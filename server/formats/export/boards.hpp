// A fit as an export holds it.
#pragma once

#include "rating/result.hpp"
#include "server/formats/export/package.hpp"

namespace hustings::formats {

// Their boards would rank the models by the prior alone.
void drop_axes_without_votes(rating::FitResult& result);

// Puts the boards with the controls held level in the place of those without.
void show_controlled_board(rating::FitResult& result);

// leaderboard.json. With controls, it is the controlled board alone.
Json exported_board(rating::FitResult result, bool practice);

// leaderboard.csv, .jsonl and .json.
void add_leaderboard(Package& package, const rating::FitResult& result);

// study_leaderboard.csv and .jsonl. They have no counts, from which a release's votes could be subtracted.
void add_study_leaderboard(Package& package, const rating::FitResult& result);

}  // namespace hustings::formats
