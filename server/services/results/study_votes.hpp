// Which votes count on which board. The server's fits and `export` both read them here, so the two agree.
#pragma once

#include <array>
#include <map>

#include "rating/votes.hpp"
#include "server/formats/fit/settings_file.hpp"
#include "server/services/studies/catalog.hpp"

namespace hustings::services {

inline const std::vector<std::string> style_features{"length", "headers", "lists", "bold"};

struct StudyVote {
  rating::VoteRow row;  // With a level for each of the study's attributes, and the style features.
  std::string_view conversation;
  const char* left_out = nullptr;  // Why it does not count, if it does not.
};

struct JudgmentCounts {
  std::int64_t counted = 0;
  std::map<std::string, std::int64_t> left_out;  // By reason.
};

JudgmentCounts for_each_vote(Transaction& db, const Study& study, Board board,
                             const std::function<void(const StudyVote&)>& visit);

rating::VoteSet collect_votes(Transaction& db, const Study& study, Board board);

// With no population's path.
formats::FitFile fit_file_for(const Study& study, Board board);

}  // namespace hustings::services
