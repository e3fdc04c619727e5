// Who did what. It outlives erasure, so an entry holds no recruitment id, and no words of or about a participant.
#pragma once

#include <string>

#include "server/storage/database.hpp"
#include "server/support/clock.hpp"

namespace hustings::storage {

// Actors that are no account. An account's name cannot hold a space.
inline constexpr const char* by_token = "admin token";
inline constexpr const char* by_command = "command line";
inline constexpr const char* by_server = "the server";
inline constexpr const char* by_participant = "the participant";

struct AuditEntry {
  std::string actor;
  std::string action;
  std::optional<std::string> study;
  std::optional<std::string> subject;  // A pseudonym, an account or the like.
  std::string detail;
  std::int64_t id = 0;
  Time at = 0;
};

// In the same transaction as the deed, so that neither is kept without the other.
void audit(Transaction&, const AuditEntry& entry);

// That the actor read what participants wrote. Pages ask again and again, so a repeat within minutes is not noted.
void audit_reading(Database& database, const std::string& actor, const std::string& study, const std::string& subject);

std::optional<std::string> last_detail_of(Transaction&, const std::string& action, const std::string& study);

// Those of one action, oldest first.
std::vector<AuditEntry> entries_of(Transaction&, const std::string& action);

// Newest first. An empty study is any.
std::vector<AuditEntry> audit_entries(Transaction&, const std::string& study, std::int64_t before, int most);

struct Occurrences {
  std::int64_t count = 0;
  Time last = 0;
};

// Of this study, or of the whole server.
Occurrences count_actions(Transaction&, const std::string& action, const std::optional<std::string>& study, Time from,
                          Time until);

}  // namespace hustings::storage
