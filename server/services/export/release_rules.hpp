// What holds for every release, whoever's votes it has.
#pragma once

#include "server/domain/text/redaction.hpp"
#include "server/services/export/suppression.hpp"
#include "server/services/export/tables.hpp"

namespace hustings::services {

inline constexpr const char* share_attributes = "share_attributes";
inline constexpr const char* release_text = "release_text";

// What was done to make a release, for its data card.
struct ReleaseAccount {
  JudgmentCounts judgments;
  double unheard_share = 0;  // Of the population.

  // Of people. A row that names nobody stands for one.
  std::int64_t unnamed_rows = 0;
  std::int64_t without_permissions = 0;  // Imported or simulated, so never asked.
  std::int64_t not_sharing = 0;
  std::int64_t with_varying_levels = 0;
  std::int64_t suppressed = 0;
  std::vector<std::int64_t> blanked;  // By attribute.
  std::int64_t combinations = 0;
  std::int64_t rarest = 0;  // People in the smallest of them.

  // Of conversations.
  std::int64_t with_text = 0;
  std::int64_t not_permitted = 0;
  std::int64_t reported = 0;
  std::int64_t without_text = 0;      // Expired, or never judged.
  std::int64_t doubted_by_panel = 0;  // A panellist reported it, or an admin rejected it.
  std::int64_t imported = 0;
  Redactions redactions;

  // Of the panel board.
  std::vector<std::string> seated_by;    // The attributes by which seats were shared out.
  std::int64_t withheld_panellists = 0;  // Their seats would have told a level that may not be told.
  std::int64_t withheld_judgments = 0;
  std::int64_t predictions = 0;  // Judgments that come with one.
};

// Adds what suppression did to these people.
void note_suppression(const std::vector<Combination>& before, const std::vector<Combination>& after,
                      ReleaseAccount& account);

// Leaves only the text that may be published, redacted, and adds labels where they may go. Ids are left to the caller.
void make_public(Transaction& db, const ExportTables& tables, ExportedConversation& conversation,
                 ReleaseAccount& account);

}  // namespace hustings::services
