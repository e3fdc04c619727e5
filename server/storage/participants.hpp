#pragma once

#include "server/domain/participant.hpp"
#include "server/storage/database.hpp"

namespace hustings::storage {

struct Admission {
  std::string pseudonym;
  std::string token_hash;
  Money reserved = 0;
};

void add_participant(Transaction&, const Study& study, const Application& application, const Admission& admission);
std::optional<Participant> find_participant(Transaction&, const std::string& token_hash);
Participant load_participant(Transaction&, std::int64_t id);
void save_participant(Transaction&, const Participant& participant);
Answers load_attributes(Transaction&, std::int64_t participant);

}  // namespace hustings::storage
