#include "server/services/annotation/job.hpp"

namespace hustings::services {

LabellingJob::LabellingJob(Database& database, Catalog& catalog, const std::string& actor, const std::string& study,
                           const LabellingRequest& request)
    : database_(database),
      lock_(std::in_place, database.file().parent_path(), study),
      plan_(database.read([&](Transaction& db) { return plan_labelling(db, catalog, study, request); })),
      books_(database, catalog, plan_, actor) {}

std::string LabellingJob::run(const Watcher& watcher) {
  books_.watch_with(watcher);
  const ReadingEnd end = run_reading(books_, plan_.judge, plan_.concurrency);
  books_.end(end.ending, end.advice);
  lock_.reset();
  return end.provider_advice;
}

}  // namespace hustings::services
