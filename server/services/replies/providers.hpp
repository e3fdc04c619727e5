#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "llm_clients/client.hpp"
#include "server/services/catalog/catalog.hpp"
#include "server/services/replies/loop.hpp"

namespace hustings::services {

// A client for each model, and the bench of models that are down. For the I/O thread, apart from benched().
class Providers {
 public:
  Providers(Loop& loop, llm::Transport& transport) : loop_(loop), transport_(transport) {}

  llm::Client& client(const std::string& study, const Model& model);
  boost::asio::io_context& io() const { return transport_.io(); }

  // Keeps the model out of new pairs until a probe passes. The first probe honours any wait that was asked for.
  void bench(const std::shared_ptr<const Edition>& current, const Model& model,
             std::optional<llm::Duration> asked_wait);

  std::set<std::string> benched(const std::string& study) const;

  // Cancels the probes.
  void stop();

 private:
  struct Probe;
  using Key = std::pair<std::string, std::string>;  // Study and model.

  void schedule(const std::shared_ptr<Probe>& probe, std::optional<llm::Duration> asked_wait = {});
  void send(const std::shared_ptr<Probe>& probe);
  void conclude(const std::shared_ptr<Probe>& probe, const llm::Completion& completion);

  Loop& loop_;
  llm::Transport& transport_;
  // Older versions of a study share a model's client, and so its concurrency limit, unless its settings differ.
  std::map<Key, std::list<std::pair<llm::ModelSettings, std::unique_ptr<llm::Client>>>> clients_;
  mutable std::mutex mutex_;
  std::map<Key, std::shared_ptr<Probe>> bench_;
};

}  // namespace hustings::services
