#pragma once

#include <memory>

#include "server/domain/outside.hpp"
#include "server/services/catalog/catalog.hpp"

namespace hustings::services {

struct LabellingRequest;
struct LabellingPlan;
struct LabellingStatus;

// Labelling as the console asks for it, each study's job on a thread of its own. Safe from any thread.
// Throws Refusal, or InputError for a request that its sender has to correct.
class Annotator {
 public:
  Annotator(Database& database, Catalog& catalog, const Outside& outside);
  ~Annotator();

  LabellingStatus status(const std::string& study);
  LabellingPlan plan(const std::string& study, const LabellingRequest& request);
  void start(const std::string& actor, const std::string& study, const LabellingRequest& request);

  // The job ends once its calls under way have, whichever process it is in.
  void ask_to_stop(const std::string& actor, const std::string& study);

  // Makes that labeller's labels the study's.
  void choose(const std::string& actor, const std::string& study, std::int64_t labeller);

  // Drops the calls under way, and waits for the threads.
  void stop();

 private:
  struct Threads;

  Database& database_;
  Catalog& catalog_;
  std::unique_ptr<Threads> threads_;
};

}  // namespace hustings::services
