// People and conversations with all that an export says of them, one at a time.
#pragma once

#include "server/domain/conversation.hpp"
#include "server/storage/database.hpp"

namespace hustings::storage {

struct JudgeVerdict {
  int turn = 0;
  Verdict verdict = Verdict::pending;
  bool warned = false;
  std::string judge;
  std::string prompt_version;
};

// It has no field for reasoning, or for anyone's notes.
struct ConversationRecord {
  Conversation conversation;
  std::optional<VoidReason> void_reason;
  double draw_probability = 0;
  Time started_at = 0;
  std::optional<Time> ended_at;
  bool text_removed = false;
  std::array<bool, 2> failed{};
  std::array<bool, 2> self_named{};
  std::array<bool, 2> reported{};
  std::optional<std::string> layout;
  std::array<std::optional<std::string>, 2> served_by;
  std::vector<JudgeVerdict> verdicts;
};

ConversationRecord load_record(Transaction&, std::int64_t conversation);

std::int64_t conversation_with(Transaction&, std::string_view public_id);

// Oldest first.
void for_each_conversation(Transaction&, const std::string& study, const std::function<void(std::int64_t)>& visit);

bool has_conversations(Transaction&, const std::string& study);

// The ids of the panel items that came from a file, oldest first.
void for_each_imported_item(Transaction&, const std::string& study, const std::function<void(std::int64_t)>& visit);

// The study's versions under which some panel task was given out.
std::vector<std::int64_t> versions_with_panel_tasks(Transaction&, const std::string& study);

struct Consent {
  std::string version;
  std::vector<std::string> permissions;

  bool permits(std::string_view name) const;
};

Consent consent_of(Transaction&, std::int64_t participant);

// With each row counted as often as it says.
std::int64_t count_imported_votes(Transaction&, const std::string& study);

}  // namespace hustings::storage
