#pragma once

#include "server/domain/participant.hpp"
#include "server/services/studies/catalog.hpp"

namespace hustings::services {

// Where a participant stands, as they may see it.
struct Standing {
  Participant participant;
  std::optional<std::string> conversation;
  // Once they have left.
  std::optional<std::string> completion_code;
  std::optional<std::string> debrief;
};

// Joining and leaving. Safe from any thread; throws Refusal.
class Enrolment {
 public:
  Enrolment(Database& database, Catalog& catalog) : database_(database), catalog_(catalog) {}

  // Returns the new participant's token. `proxied` says that the request may have come from anywhere.
  std::string join(const std::string& study, const Application& application, bool proxied);

  // The completion code for someone who does not consent. Nothing is stored.
  std::string decline(const std::string& study);

  Standing standing(const std::string& token);

 private:
  // Holds a minute's joins, and refills evenly.
  struct JoinBucket {
    double used = 0;
    Time at = 0;
  };

  void count_join(const Study& study);

  Database& database_;
  Catalog& catalog_;
  std::map<std::string, JoinBucket> buckets_;  // Used only inside a write, of which there is one at a time.
};

Participant authenticate(Transaction& db, const std::string& token);

}  // namespace hustings::services
