#pragma once

#include "server/services/people/conversations.hpp"
#include "server/services/people/enrolment.hpp"
#include "server/services/results/results.hpp"

namespace hustings::services {

// The services of a running server, wired together. Each is given only the others that it needs.
struct Services {
  Services(boost::asio::io_context& io, Database& database, std::uint64_t seed);

  // Takes up where the last run left off.
  void start();

  // On the I/O thread. Afterwards the services give the io_context no more work.
  void stop();

  Catalog catalog;
  llm::Transport transport;
  Loop loop;
  Providers providers;
  Fitter fitter;
  LiveTurns live_turns;
  Pairing pairing;
  Enrolment enrolment;
  Conversations conversations;
  Results results;
};

}  // namespace hustings::services
