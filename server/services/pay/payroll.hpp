#pragma once

#include "server/services/pay/platform_record.hpp"
#include "server/services/people/tickets.hpp"
#include "server/storage/payments.hpp"

namespace hustings::services {

struct InDoubt {
  std::optional<std::string> participant;
  std::string recruitment_id;
  Doubt doubt = Doubt::no_record;
  std::optional<Submission> submission;
};

struct Reconciliation {
  HostedStudy hosted;
  std::vector<storage::PayLine> approve;
  std::vector<InDoubt> review;
  std::vector<storage::PayLine> bonus;
  std::map<PayState, std::int64_t> counts;
  std::vector<storage::PayList> lists;
};

Money amount_of(const std::vector<storage::PayLine>& lines);

struct PayListText {
  storage::PayList list;
  std::string text;
};

struct PayChange {
  std::optional<std::optional<PayDecision>> decision;  // Set, if it is to change.
  std::optional<Money> bonus;
};

// Lists for a platform's bulk forms. Nobody is on two approve lists, and no bonus is listed twice.
// Safe from any thread that may wait; throws Refusal.
class Payroll {
 public:
  Payroll(Database& database, Catalog& catalog, const Tickets& tickets, PlatformRecord& platform)
      : database_(database), catalog_(catalog), tickets_(tickets), platform_(platform) {}

  Reconciliation reconcile(const std::string& study);
  void decide(const std::string& actor, const std::string& study, const std::string& pseudonym,
              const PayChange& change);

  PayListText make_list(const std::string& actor, const std::string& study, ListKind kind);
  PayListText list(const std::string& study, std::int64_t id);
  void discard_list(const std::string& actor, const std::string& study, std::int64_t id);

 private:
  Reconciliation reconcile(Transaction& db, const std::string& study);

  Database& database_;
  Catalog& catalog_;
  const Tickets& tickets_;
  PlatformRecord& platform_;
  std::mutex listing_;
};

}  // namespace hustings::services
