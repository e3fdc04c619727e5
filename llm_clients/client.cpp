#include <stdexcept>

#include "llm_clients/clients.hpp"

namespace hustings::llm {

std::unique_ptr<Client> make_client(Transport& transport, const ModelSettings& given) {
  if (const auto problems = find_problems(given); !problems.empty()) {
    throw std::invalid_argument(problems[0].key + " " + problems[0].message);
  }
  const ModelSettings settings = with_defaults(given);
  auto client = (settings.api == "practice" ? make_practice_client : make_network_client)(transport, settings);
  if (settings.concurrency == 0) return client;
  return make_queued_client(transport, std::move(client), settings);
}

}  // namespace hustings::llm
