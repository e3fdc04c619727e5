// What the quality checks record about a person, and what an admin made of it.
#pragma once

#include "server/domain/conversation.hpp"
#include "server/domain/signals.hpp"
#include "server/storage/database.hpp"
#include "server/storage/labels.hpp"
#include "server/storage/refinements.hpp"

namespace hustings::storage {

Conduct load_conduct(Transaction&, std::int64_t participant);

// Returns the first other participant who has the same opening, if any.
std::optional<std::int64_t> set_opening(Transaction&, const Conversation& conversation, const std::string& key);

void add_pending_verdict(Transaction&, std::int64_t conversation, int turn, const std::string& judge,
                         const std::string& prompt_version);

void settle_verdict(Transaction&, std::int64_t conversation, int turn, Verdict verdict, bool warned);

// After a stop, nobody is waiting for the answers.
void give_up_pending_verdicts(Transaction&);

struct ReviewEntry {
  Time at = 0;
  std::string author;
  std::optional<Review> decision;
};

void add_review(Transaction&, std::int64_t participant, const ReviewEntry& entry, const std::string& reason);
std::vector<ReviewEntry> load_reviews(Transaction&, std::int64_t participant);

struct Transcript {
  Conversation conversation;
  std::optional<VoidReason> void_reason;
  Time started_at = 0;
  std::optional<Time> ended_at;
  double draw_probability = 0;
  bool text_removed = false;
  bool excluded = false;
  std::vector<LabelReading> labels;
  std::vector<Refinement> refinements;
};

// Oldest first.
std::vector<Transcript> load_transcripts(Transaction&, std::int64_t participant);

// What admins wrote about a person. It may name anyone, so it is kept apart from what researchers get.
struct Reasons {
  std::vector<std::string> of_reviews;                // In the order of load_reviews().
  std::map<std::int64_t, std::string> of_exclusions;  // By conversation.
};

Reasons load_reasons(Transaction&, std::int64_t participant);

}  // namespace hustings::storage
