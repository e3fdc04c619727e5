// Who may use the console. Names are the same whatever their case.
#pragma once

#include <string>

#include "server/domain/words.hpp"
#include "server/storage/database.hpp"
#include "server/support/clock.hpp"

namespace hustings::storage {

struct Account {
  std::string name;
  Role role = Role::researcher;
  std::optional<std::string> password_hash;
  bool disabled = false;
  std::optional<Time> signed_in_at;
  std::optional<std::string> code_secret;  // If it needs a one-time code to sign in.
  std::int64_t code_step = 0;              // Of the last code that was taken.
};

std::optional<Account> find_account(Transaction&, const std::string& name);
std::vector<Account> list_accounts(Transaction&);
void save_account(Transaction&, const Account& account);

// Whether some admin can sign in.
bool has_admin(Transaction&);

// An account has one link at a time. The link that makes the first admin has no account.
void replace_sign_in_link(Transaction&, const std::optional<std::string>& account, const std::string& hash,
                          Time expires_at);
void remove_sign_in_link(Transaction&, const std::optional<std::string>& account);

struct SignInLink {
  std::optional<std::string> account;
};

// These two find nothing that has expired.
std::optional<SignInLink> find_sign_in_link(Transaction&, const std::string& hash);
std::optional<Account> find_session(Transaction&, const std::string& hash);

void add_session(Transaction&, const std::string& account, const std::string& hash, Time expires_at);
void remove_session(Transaction&, const std::string& hash);
void remove_sessions(Transaction&, const std::string& account, const std::string& apart_from_hash = "");

}  // namespace hustings::storage
