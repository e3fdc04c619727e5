// Who came to a study, and on whose word.
#pragma once

#include "server/domain/participant.hpp"
#include "server/storage/database.hpp"

namespace hustings::storage {

// A random key that this database keeps under a name, made when it is first asked for.
std::string stored_secret(Transaction&, const std::string& name);

struct Arrival {
  bool declined = false;
  std::optional<std::int64_t> participant;
  std::string ticket;
  Recruit recruit;
};

// `key` stands for one person in one study.
std::optional<Arrival> find_arrival(Transaction&, const std::string& study, const std::string& key);
void save_arrival(Transaction&, const std::string& study, const std::string& key, Run run, const Arrival& arrival);

Recruit recruit_of(Transaction&, std::int64_t participant);
std::optional<std::int64_t> find_recruit(Transaction&, const std::string& study, const std::string& recruitment_id);

// Those who joined through a platform whose word could not be had.
std::int64_t count_unchecked_arrivals(Transaction&, const std::string& study);
bool has_recruits(Transaction&, const std::string& study);
bool has_checked_arrival(Transaction&, const std::string& study);

struct Invitation {
  std::int64_t id = 0;
  Run run = Run::main;
  std::string label;
  Time created_at = 0;
  std::optional<std::string> participant;  // Their pseudonym.
};

// Returns its id.
std::int64_t add_invitation(Transaction&, const std::string& study, const std::string& hash,
                            const Invitation& invitation);
std::optional<std::int64_t> find_invitation(Transaction&, const std::string& study, const std::string& hash);
std::optional<Invitation> load_invitation(Transaction&, const std::string& study, std::int64_t id);
std::vector<Invitation> list_invitations(Transaction&, const std::string& study);
void remove_invitation(Transaction&, std::int64_t id);

}  // namespace hustings::storage
