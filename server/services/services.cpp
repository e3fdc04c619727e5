#include "server/services/services.hpp"

namespace hustings::services {

Services::Services(boost::asio::io_context& io, Database& database, std::uint64_t seed)
    : transport(io),
      loop(io, database),
      providers(loop, transport),
      fitter(database, catalog),
      live_turns(loop, providers, [this](const std::string& study) { fitter.votes_changed(study); }),
      pairing(seed),
      enrolment(database, catalog),
      conversations({database, catalog, pairing, providers, live_turns,
                     [this](const std::string& study) { fitter.votes_changed(study); }}),
      results(database, catalog, fitter) {}

void Services::start() {
  conversations.recover();
  for (const HostedStudy& hosted : results.studies()) fitter.votes_changed(hosted.record.id);
}

void Services::stop() {
  live_turns.stop();
  providers.stop();
  loop.stop();
  transport.shutdown();
  fitter.stop();
}

}  // namespace hustings::services
