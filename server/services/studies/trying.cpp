#include "server/services/studies/trying.hpp"

#include <boost/asio/io_context.hpp>
#include <nlohmann/json.hpp>

#include "llm_clients/client.hpp"

namespace hustings::services {

Json try_models(const Study& study, std::optional<double> seconds) {
  boost::asio::io_context io(1);
  llm::Transport transport(io);
  std::vector<llm::Completion> completions(study.models.size());
  std::vector<std::unique_ptr<llm::Call>> calls;
  for (std::size_t i = 0; i < study.models.size(); ++i) {
    if (study.models[i].retired) continue;
    llm::ModelSettings settings = study.models[i].settings;
    if (seconds) settings.total_timeout = std::min(settings.total_timeout, *seconds);
    const llm::Request request{{{llm::Role::user, "In one short sentence, what is the capital of France?"}}};
    const auto keep = [&completions, i](llm::Completion completion) { completions[i] = std::move(completion); };
    calls.push_back(llm::make_client(transport, settings)->start(request, {}, keep));
  }
  io.run();

  Json rows = Json::array();
  for (std::size_t i = 0; i < completions.size(); ++i) {
    if (study.models[i].retired) continue;
    const std::string advice = llm::explain(study.models[i].settings, completions[i]);
    const llm::Outcome outcome = completions[i].outcome;
    rows.push_back({{"model", study.models[i].name},
                    {"ok", outcome == llm::Outcome::cut || (outcome == llm::Outcome::complete && advice.empty())},
                    {"milliseconds", completions[i].timing.total.count()},
                    {"advice", advice}});
  }
  return rows;
}

}  // namespace hustings::services
