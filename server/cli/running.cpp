#include "server/cli/running.hpp"

#include <csignal>
#include <cstdlib>
#include <iostream>

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/resource.h>

#include "server/api/api.hpp"
#include "server/domain/input_error.hpp"
#include "server/domain/spending.hpp"
#include "server/http/server.hpp"
#include "server/services/services.hpp"
#include "server/support/log.hpp"
#include "server/support/secrets.hpp"

namespace hustings::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto drain_limit = 25s;  // Service managers commonly allow 30.

// Two servers would both retry, and pay for, the same replies. The lock lasts until the process ends.
void claim_folder(const std::string& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError(folder + ": another server is using this folder");
  }
}

// Outside the loop they are held back, so that neither cuts short the opening or closing of the database.
void mask_stop_signals(int how) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(how, &signals, nullptr);
}

void prepare_process() {
  mask_stop_signals(SIG_BLOCK);
  // Each conversation takes three sockets, and the usual soft limit is 1024.
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  // Both are to be errors of one write, not the end of the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void check_studies(storage::Transaction& db, bool in_public) {
  services::Catalog catalog;
  for (const auto& id : storage::study_ids(db)) {
    const auto hosted = catalog.find(db, id);
    if (hosted.record.state == StudyState::closed) continue;
    if (in_public && hosted.study().spends_without_cap()) {
      throw InputError(
          fmt::format("the study '{}' would let anyone spend without limit on a public address; give its "
                      "models prices, and set study and participant under [spending]",
                      id));
    }
    if (const auto warning = warning_about_caps(hosted.study()))
      log::warning("caps_too_low", {{"study", id}, {"detail", *warning}});
    for (const Model& model : hosted.study().models) {
      const std::string& variable = model.settings.api_key_env;
      if (!variable.empty() && std::getenv(variable.c_str()) == nullptr) {
        log::warning("key_not_set", {{"study", id}, {"model", model.name}, {"variable", variable}});
      }
    }
  }
}

// A token from the environment is never printed.
void print_links(const ServerFlags& flags, int port, services::Services& services, const std::string& made_token) {
  const bool ipv6 = flags.host.find(':') != std::string::npos;
  const std::string address = fmt::format("http://{}:{}", ipv6 ? "[" + flags.host + "]" : flags.host, port);
  const std::string root =
      flags.public_url.empty() ? address : flags.public_url.substr(0, flags.public_url.find_last_not_of('/') + 1);
  const std::string sign_in = made_token.empty() ? "" : "#token=" + made_token;
  std::string text = "Listening on " + address + "\n";
  for (const auto& hosted : services.results.studies()) {
    const auto& record = hosted.record;
    text += fmt::format("\n{} ({})\n  Participants  {}/s/{}\n  Results       {}/s/{}/results{}\n", hosted.study().title,
                        word(record.state), root, record.id, root, record.id, record.published ? "" : sign_in);
  }
  std::cout << text << "  Admin         " << root << "/admin" << sign_in << std::endl;
}

// The first signal drains; a second, or the time limit, stops at once.
class Shutdown {
 public:
  Shutdown(boost::asio::io_context& io, http::Server& server, services::Services& services)
      : signals_(io, SIGINT, SIGTERM), server_(server), services_(services) {
    signals_.async_wait([this](boost::system::error_code /*error*/, int /*signal*/) { drain(); });
  }

 private:
  void drain() {
    log::info("draining", {{"live_turns", std::to_string(services_.live_turns.size())}});
    deadline_ = std::chrono::steady_clock::now() + drain_limit;
    signals_.async_wait([this](boost::system::error_code /*error*/, int /*signal*/) { deadline_ = {}; });
    server_.drain();
    stop_when_idle();
  }

  void stop_when_idle() {
    const bool busy = services_.live_turns.size() > 0 || server_.connections() > 0;
    if (busy && std::chrono::steady_clock::now() < deadline_)
      return services_.loop.after(20ms, [this] { stop_when_idle(); });
    signals_.cancel();
    server_.close_connections();
    services_.stop();
  }

  boost::asio::signal_set signals_;
  http::Server& server_;
  services::Services& services_;
  std::chrono::steady_clock::time_point deadline_;
};

}  // namespace

std::vector<Option> ServerFlags::options() {
  return {
      {"--data", &data, "The folder that holds the database"},
      {"--host", &host, "The address to listen on"},
      {"--port", &port, "The port to listen on; 0 takes a free one"},
      {"--public-url", &public_url, "Where people reach the server, if it is behind a proxy"},
      {"--seed", &seed, "Makes the drawing of pairs repeatable, for tests"},
  };
}

int run_server(const ServerFlags& flags, const std::function<void(storage::Transaction&)>& install) {
  if (flags.port < 0 || flags.port > 65535) throw InputError("--port must be from 0 to 65535");
  prepare_process();
  storage::Database database(flags.data, storage::Database::IfAbsent::create);
  claim_folder(flags.data);
  const char* given_token = std::getenv("HUSTINGS_ADMIN_TOKEN");
  const std::string made_token = given_token == nullptr || *given_token == 0 ? random_hex(16) : "";

  boost::asio::io_context io(1);
  services::Services services(io, database, flags.seed.value_or(random_number()));
  const api::Settings settings{made_token.empty() ? given_token : made_token, flags.public_url.starts_with("https:")};
  http::Server server(io, flags.host, flags.port, api::make_handlers(services, settings));
  database.write([&](storage::Transaction& db) {
    install(db);
    check_studies(db, !server.on_loopback() || !flags.public_url.empty());
  });
  services.start();
  Shutdown shutdown(io, server, services);
  print_links(flags, server.port(), services, made_token);
  mask_stop_signals(SIG_UNBLOCK);
  io.run();
  mask_stop_signals(SIG_BLOCK);
  log::info("stopped");
  return 0;
}

}  // namespace hustings::cli
