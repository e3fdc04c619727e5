// Participants' reports of replies.
#pragma once

#include "server/domain/conversation.hpp"
#include "server/storage/database.hpp"

namespace hustings::storage {

// A conversation has one report. A later one adds its sides, and takes the place of the rest.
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
