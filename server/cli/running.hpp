#pragma once

#include <filesystem>
#include <functional>

#include "server/cli/command.hpp"
#include "server/storage/database.hpp"

namespace hustings::cli {

inline constexpr const char* usual_data_folder = "hustings-data";

struct ServerFlags {
  std::vector<Option> options();
  std::string public_root() const { return public_url.substr(0, public_url.find_last_not_of('/') + 1); }

  std::string data = usual_data_folder;
  std::string host = "127.0.0.1";
  int port = 8080;
  std::string public_url;
  std::string providers;
  std::optional<std::uint64_t> seed;
};

// Two servers would both retry, and pay for, the same replies. The lock lasts until the process ends.
void claim_folder(const std::string& folder);

// Serves the data folder's studies until SIGTERM or SIGINT, and then lets replies under way finish.
// `install` runs first, in a transaction that commits only if the server can start.
int run_server(const ServerFlags& flags, const std::function<void(storage::Transaction&)>& install);

}  // namespace hustings::cli
