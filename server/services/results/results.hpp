#pragma once

#include <set>

#include "server/services/results/fitter.hpp"
#include "server/services/results/study_votes.hpp"
#include "server/storage/fits.hpp"
#include "server/storage/tallies.hpp"
#include "server/support/json.hpp"
#include "server/support/recent.hpp"

namespace hustings::services {

struct LatestBoard {
  std::shared_ptr<const Json> fit;  // Null before the first.
  Time fitted_at = 0;
  bool stale = false;
};

// What went into a study's boards.
struct Summary {
  storage::StudyTally tally;
  JudgmentCounts judgments;
};

// What only the console may see.
struct Upkeep {
  std::map<Exit, std::string> codes;
  std::map<std::string, Money> spent;  // By model.
  Money total_spent = 0;
  std::int64_t unseen_alerts = 0;
};

// Studies as admins and readers see them. Safe from any thread but the I/O thread; throws Refusal.
class Results {
 public:
  Results(Database& database, Catalog& catalog, Fitter& fitter)
      : database_(database), catalog_(catalog), fitter_(fitter) {}

  HostedStudy study(const std::string& id);
  std::vector<HostedStudy> studies();

  LatestBoard board(const std::string& study, Board board);
  Summary summary(const HostedStudy& hosted);
  Upkeep upkeep(const HostedStudy& hosted);

 private:
  Database& database_;
  Catalog& catalog_;
  Fitter& fitter_;
  std::mutex boards_mutex_;
  std::map<std::pair<std::string, Board>, std::pair<storage::FitStamp, std::shared_ptr<const Json>>> boards_;
  Recent<Summary> summaries_;
};

}  // namespace hustings::services
