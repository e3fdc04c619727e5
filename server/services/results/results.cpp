#include "server/services/results/results.hpp"

#include <nlohmann/json.hpp>

#include "server/storage/alerts.hpp"
#include "server/storage/calls.hpp"

namespace hustings::services {

HostedStudy Results::study(const std::string& id) {
  return database_.read([&](Transaction& db) { return catalog_.find(db, id); });
}

std::vector<HostedStudy> Results::studies() {
  return database_.read([&](Transaction& db) { return catalog_.all(db); });
}

LatestBoard Results::board(const std::string& study, Board board) {
  // Asked first, so that a fit which ends in between is called stale, and never an old one fresh.
  const bool stale = fitter_.ask_for(study, board);
  return database_.read([&](Transaction& db) {
    const auto stamp = storage::find_fit(db, study, board);
    const std::lock_guard lock(boards_mutex_);
    if (!stamp) {
      boards_.erase({study, board});
      return LatestBoard{.stale = stale};
    }
    auto& [parsed_stamp, fit] = boards_[{study, board}];
    if (parsed_stamp != *stamp) {
      fit = std::make_shared<Json>(Json::parse(storage::load_fit_result(db, study, board)));
      parsed_stamp = *stamp;
    }
    return LatestBoard{fit, stamp->fitted_at, stale};
  });
}

Summary Results::summary(const HostedStudy& hosted) {
  return summaries_.get(hosted.record.id, [&] {
    return database_.read([&](Transaction& db) {
      return Summary{storage::tally_study(db, hosted.record.id),
                     for_each_vote(db, hosted.study(), Board::plain, [](const auto&) {})};
    });
  });
}

Upkeep Results::upkeep(const HostedStudy& hosted) {
  return database_.read([&](Transaction& db) {
    const std::string& id = hosted.record.id;
    Upkeep upkeep{
        storage::completion_codes(db, id), {}, storage::spent_on_study(db, id), storage::count_unseen_alerts(db, id)};
    for (const Model& model : hosted.study().models) {
      const ModelSpending spending = storage::spending_on_model(db, id, model.name);
      upkeep.spent[model.name] = spending.settled + spending.held;
    }
    return upkeep;
  });
}

}  // namespace hustings::services
