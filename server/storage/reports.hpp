// Participants' reports of replies.
#pragma once

#include "server/domain/conversation.hpp"
#include "server/storage/database.hpp"

namespace hustings::storage {

std::int64_t count_reports(Transaction&, std::int64_t conversation);

// One that repeats an earlier report of the conversation is not added again.
void save_report(Transaction&, std::int64_t conversation, const Report& report);

struct ReportEntry {
  std::int64_t id = 0;
  Time at = 0;
  std::string participant;
  std::string conversation;
  Run run = Run::main;
  std::vector<std::string> models;
  ReportReason reason = ReportReason::other;
  std::string note;
  bool skipped = false;
  bool judged = false;
  bool handled = false;
};

// Newest first: the study's, or one participant's.
std::vector<ReportEntry> list_reports(Transaction&, const std::string& study,
                                      std::optional<std::int64_t> participant = {});

// False if the study has no such report.
bool set_report_handled(Transaction&, const std::string& study, std::int64_t id, bool handled);

}  // namespace hustings::storage
