#include "server/services/results/results.hpp"

#include <nlohmann/json.hpp>

#include "server/domain/refusal.hpp"
#include "server/storage/calls.hpp"
#include "server/support/log.hpp"

namespace hustings::services {

HostedStudy Results::study(const std::string& id) {
  return database_.read([&](Transaction& db) { return catalog_.find(db, id); });
}

std::vector<HostedStudy> Results::studies() {
  return database_.read([&](Transaction& db) {
    std::vector<HostedStudy> all;
    for (const auto& id : storage::study_ids(db)) all.push_back(catalog_.find(db, id));
    return all;
  });
}

LatestBoard Results::board(const std::string& study, Board board) {
  // Asked first, so that a fit which ends in between is called stale, and never an old one fresh.
  const bool stale = fitter_.ask_for(study, board);
  return database_.read([&](Transaction& db) {
    const auto stamp = storage::find_fit(db, study, board);
    if (!stamp) return LatestBoard{.stale = stale};
    const std::lock_guard lock(boards_mutex_);
    auto& [parsed_stamp, fit] = boards_[{study, board}];
    if (parsed_stamp != *stamp) {
      fit = std::make_shared<Json>(Json::parse(storage::load_fit_result(db, study, board)));
      parsed_stamp = *stamp;
    }
    return LatestBoard{fit, stamp->fitted_at, stale};
  });
}

// Counting a large study takes a while, so its summary is reused for twenty times as long as it took.
Summary Results::summary(const HostedStudy& hosted) {
  constexpr Time worth_keeping_ms = 50;
  std::unique_lock lock(summaries_mutex_);
  auto& [expires, kept] = summaries_[hosted.record.id];
  if (now() < expires) return kept;
  // Meanwhile others get the old one, so that they do not all count at once.
  if (expires > 0) expires = now() + 60'000;
  lock.unlock();
  const Time start = now();
  Summary fresh = database_.read([&](Transaction& db) {
    return Summary{storage::tally_study(db, hosted.record.id),
                   for_each_vote(db, hosted.study(), Board::plain, [](const auto&) {})};
  });
  const Time took = now() - start;
  lock.lock();
  kept = fresh;
  expires = took < worth_keeping_ms ? 0 : now() + 20 * took;
  return fresh;
}

Accounts Results::accounts(const HostedStudy& hosted) {
  return database_.read([&](Transaction& db) {
    const std::string& id = hosted.record.id;
    Accounts accounts{storage::completion_codes(db, id), {}, storage::spent_on_study(db, id)};
    for (const Model& model : hosted.study().models) {
      const ModelSpending spending = storage::spending_on_model(db, id, model.name);
      accounts.spent[model.name] = spending.settled + spending.held;
    }
    return accounts;
  });
}

void Results::change(const std::string& study, const std::function<void(storage::StudyRecord&)>& edit) {
  const auto record = database_.write([&](Transaction& db) {
    storage::StudyRecord changed = catalog_.find(db, study).record;
    edit(changed);
    storage::save_study(db, changed);
    return changed;
  });
  log::info("study_changed",
            {{"study", study}, {"state", word(record.state)}, {"published", record.published ? "yes" : "no"}});
  // A published or closed study's board must be a cold fit.
  fitter_.votes_changed(study);
}

void Results::set_state(const std::string& study, StudyState state) {
  change(study, [&](storage::StudyRecord& record) {
    if (record.kind == StudyKind::imported) {
      throw Refusal::out_of_order("study_imported",
                                  "An imported study has no models to chat with, so it stays closed.");
    }
    record.state = state;
  });
}

void Results::set_published(const std::string& study, bool published) {
  change(study, [&](storage::StudyRecord& record) { record.published = published; });
}

}  // namespace hustings::services
