#include <iostream>

#include <boost/asio/io_context.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "llm_clients/client.hpp"
#include "server/cli/commands.hpp"
#include "server/domain/spending.hpp"
#include "server/formats/study/study_file.hpp"
#include "server/formats/table/cells.hpp"

namespace hustings::cli {
namespace {

struct CheckFlags {
  std::string file;
  std::string format = "table";
  bool offline = false;
};

// Each model is asked once, all at the same time, with the settings that the study would use.
std::vector<llm::Completion> try_models(const Study& study) {
  boost::asio::io_context io(1);
  llm::Transport transport(io);
  std::vector<llm::Completion> completions(study.models.size());
  std::vector<std::unique_ptr<llm::Call>> calls;
  for (std::size_t i = 0; i < study.models.size(); ++i) {
    const llm::Request request{{{llm::Role::user, "In one short sentence, what is the capital of France?"}}};
    const auto keep = [&completions, i](llm::Completion completion) { completions[i] = std::move(completion); };
    calls.push_back(llm::make_client(transport, study.models[i].settings)->start(request, {}, keep));
  }
  io.run();
  return completions;
}

void print(const Json& models, const std::string& format) {
  if (format == "json") {
    std::cout << Json{{"models", models}}.dump() << '\n';
    return;
  }
  if (format == "csv") std::cout << "model,ok,milliseconds,advice\n";
  for (const Json& row : models) {
    const std::string name = row["model"];
    const std::string advice = row["advice"];
    const std::string time = row["milliseconds"].dump();
    std::cout << (format == "csv"     ? formats::csv_line({name, row["ok"].dump(), time, advice})
                  : row["ok"] == true ? fmt::format("ok      {}: replied in {} ms{}{}\n", name, time,
                                                    advice.empty() ? "" : "; ", advice)
                                      : fmt::format("FAILED  {}: {}\n", name, advice));
  }
}

int check(const CheckFlags& flags) {
  const Study study = formats::read_study(formats::ByteSource::open(flags.file)).study;
  std::cerr << fmt::format("{}: valid. Study '{}' has {} models, {} axes and {} attributes, and is reported {}.\n",
                           flags.file, study.id, study.models.size(), study.axes.size(), study.attributes.size(),
                           study.population ? "weighted to its population" : "as sampled");
  if (study.spends_without_cap())
    std::cerr << "warning: with no [spending] caps, it cannot be served on a public address\n";
  if (const auto warning = warning_about_caps(study)) std::cerr << "warning: " << *warning << '\n';
  if (flags.offline) return 0;

  const auto completions = try_models(study);
  Json models = Json::array();
  bool all_well = true;
  for (std::size_t i = 0; i < completions.size(); ++i) {
    const std::string advice = llm::explain(study.models[i].settings, completions[i]);
    const llm::Outcome outcome = completions[i].outcome;
    const bool well = outcome == llm::Outcome::cut || (outcome == llm::Outcome::complete && advice.empty());
    all_well &= well;
    models.push_back({{"model", study.models[i].name},
                      {"ok", well},
                      {"milliseconds", completions[i].timing.total.count()},
                      {"advice", advice}});
  }
  print(models, flags.format);
  return all_well ? 0 : 1;
}

}  // namespace

Command check_command() {
  const auto flags = std::make_shared<CheckFlags>();
  return {"check",
          "Validate a study file, and try each of its models once",
          {{"FILE", &flags->file, "The study file", true},
           {"--offline", &flags->offline, "Only validate the file"},
           {"--format", &flags->format, "How to print the models' results", false, {"table", "json", "csv"}}},
          [flags] { return check(*flags); }};
}

}  // namespace hustings::cli
