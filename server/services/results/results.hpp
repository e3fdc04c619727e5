#pragma once

#include <set>

#include "server/services/results/fitter.hpp"
#include "server/services/results/study_votes.hpp"
#include "server/storage/fits.hpp"
#include "server/storage/tallies.hpp"
#include "server/support/json.hpp"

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

// What only an admin may see.
struct Accounts {
  std::map<Exit, std::string> codes;
  std::map<std::string, Money> spent;  // By model.
  Money total_spent = 0;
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
  Accounts accounts(const HostedStudy& hosted);

  void set_state(const std::string& study, StudyState state);
  void set_published(const std::string& study, bool published);

 private:
  void change(const std::string& study, const std::function<void(storage::StudyRecord&)>& edit);

  Database& database_;
  Catalog& catalog_;
  Fitter& fitter_;
  std::mutex boards_mutex_;
  std::map<std::pair<std::string, Board>, std::pair<storage::FitStamp, std::shared_ptr<const Json>>> boards_;
  std::mutex summaries_mutex_;
  std::map<std::string, std::pair<Time, Summary>> summaries_;  // Each with the time at which it expires.
};

}  // namespace hustings::services
