#pragma once

#include "server/domain/conversation.hpp"
#include "server/domain/text/style.hpp"
#include "server/storage/database.hpp"

namespace hustings::storage {

// A conversation that is over, with all that a rating needs. Levels are as in a stratum's name: "age=55+;country=US".
struct Result {
  struct Side {
    std::string model;
    bool failed = false;
    bool self_named = false;
    bool reported = false;
    Style style;
  };

  std::int64_t judgment = 0;
  std::string conversation;
  std::string participant;
  Run run = Run::main;
  std::optional<std::string> left_out;  // Why none of this participant's votes count.
  bool awaits_review = false;
  std::string levels;
  std::array<Side, 2> sides;
  std::vector<std::pair<std::string, Choice>> choices;  // None if void.
};

struct ImportedVote {
  std::array<std::string, 2> models;
  std::string axis;
  Choice choice = Choice::tie;
  std::uint32_t count = 1;
  std::string participant;
  std::string levels;
};

using OnResult = std::function<void(const Result&)>;

void add_judgment(Transaction&, const Conversation& conversation, const std::optional<std::string>& layout);

// Of the main run.
std::int64_t count_judgments(Transaction&, const std::string& study);

// In the order in which they were made, starting after the judgment `after`.
void for_each_judgment(Transaction&, const std::string& study, std::int64_t after, const OnResult& visit);
void for_each_void(Transaction&, const std::string& study, const OnResult& visit);

void add_imported_vote(Transaction&, const std::string& study, const ImportedVote& vote);
void for_each_imported_vote(Transaction&, const std::string& study,
                            const std::function<void(const ImportedVote&)>& visit);

}  // namespace hustings::storage
