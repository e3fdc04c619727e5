// Prolific's record of a study, and the lists that were made for paying people.
#pragma once

#include "server/domain/payment.hpp"
#include "server/storage/database.hpp"

namespace hustings::storage {

// Rows are only added or updated, so that a list which is partial, or of an earlier study there, loses nobody.
void save_submission(Transaction&, const std::string& study, const Submission& submission);

std::optional<SubmissionStatus> stored_status(Transaction&, const std::string& study, const Submission& submission);

// The one that speaks for each person, by their recruitment id.
std::map<std::string, Submission> load_submissions(Transaction&, const std::string& study);
std::optional<Submission> find_submission(Transaction&, const std::string& study, const std::string& recruitment_id);

void save_platform_levels(Transaction&, std::int64_t participant, const Answers& levels);

struct TwoAccounts {
  std::string pseudonym;
  std::string recruitment_id;
  Answers ours;
  Answers theirs;
};
void for_each_platform_levels(Transaction&, const std::string& study,
                              const std::function<void(const TwoAccounts&)>& visit);

struct PayLine {
  std::int64_t participant = 0;
  std::string pseudonym;
  std::string recruitment_id;
  Money reward = 0;
  Money bonus = 0;
};

struct PayList {
  std::int64_t id = 0;
  ListKind kind = ListKind::approve;
  std::string author;
  Time created_at = 0;
  std::int64_t people = 0;
  Money amount = 0;
};

// Returns its id.
std::int64_t add_pay_list(Transaction&, const std::string& study, ListKind kind, const std::string& author,
                          const std::vector<PayLine>& lines);

// Newest first.
std::vector<PayList> pay_lists(Transaction&, const std::string& study);
std::vector<PayLine> pay_lines(Transaction&, std::int64_t list);
void remove_pay_list(Transaction&, std::int64_t list);

// By participant.
std::map<std::int64_t, Listed> load_listed(Transaction&, const std::string& study);

}  // namespace hustings::storage
