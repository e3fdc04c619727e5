#include "server/services/results/results.hpp"

#include <algorithm>

#include "server/domain/refusal.hpp"
#include "server/services/results/board_choice.hpp"
#include "server/storage/alerts.hpp"
#include "server/storage/calls.hpp"
#include "server/storage/judgments.hpp"
#include "server/storage/served_names.hpp"

namespace hustings::services {

HostedStudy Results::study(const std::string& id) {
  return database_.read([&](Transaction& db) { return catalog_.find(db, id); });
}

std::vector<HostedStudy> Results::studies() {
  return database_.read([&](Transaction& db) { return catalog_.all(db); });
}

std::vector<Board> Results::boards_of(const HostedStudy& hosted, bool in_public) {
  if (hosted.record.kind == StudyKind::imported) return {Board::plain};
  const bool panel_only = hosted.study().panel_only();
  // People may have had conversations before an amendment.
  if (panel_only &&
      database_.read([&](Transaction& db) { return storage::count_judgments(db, hosted.record.id); }) == 0)
    return {Board::panel};
  std::vector boards{Board::plain, Board::style, Board::strict};
  // Beside the default board, it would show how the few people under review voted.
  if (!in_public) boards.push_back(Board::unflagged);
  if (database_.read([&](Transaction& db) { return storage::current_labeller(db, hosted.record.id); }))
    boards.push_back(Board::topics);
  if (database_.read([&](Transaction& db) { return has_panels(db, hosted.study()); }))
    boards.insert(panel_only ? boards.begin() : boards.end(), Board::panel);
  return boards;
}

Exploration Results::explore(const HostedStudy& hosted, Board board, bool in_public) {
  const auto offered = boards_of(hosted, in_public);
  if (std::ranges::count(offered, board) == 0) {
    throw Refusal::invalid(board == Board::topics  ? "No conversation of this study has been labelled."
                           : board == Board::panel ? "This study has no panels."
                           : hosted.record.kind == StudyKind::imported ? "An imported study has only the default board."
                           : offered.size() == 1                       ? "A panel-only study has only the panel board."
                                                                       : "This board is for the research team.");
  }
  Lineup lineup = database_.read([&](Transaction& db) { return storage::load_lineup(db, hosted.study()); });
  return {hosted, std::move(lineup), board, fitter_.ask_for({hosted.record.id, board}), in_public};
}

FoundFragility Results::fragility(const Exploration& exploration) {
  const auto& [fit, stale] = exploration.latest();
  if (!fit) return {.pending = stale};
  return fragilities_.ask_for({exploration.hosted().record.id, exploration.board()}, *fit);
}

LabelShares Results::labels(const HostedStudy& hosted) {
  return labels_.get(hosted.record.id, [&] {
    return database_.read([&](Transaction& db) { return count_label_shares(db, hosted.study()); });
  });
}

Summary Results::summary(const HostedStudy& hosted) {
  return summaries_.get(hosted.record.id, [&] {
    return database_.read([&](Transaction& db) {
      return Summary{storage::tally_study(db, hosted.record.id), count_default_board(db, hosted.study())};
    });
  });
}

storage::ReplyCosts Results::reply_costs(const HostedStudy& hosted, const std::string& model) {
  return reply_costs_.get(hosted.record.id + " " + model, [&] {
    return database_.read([&](Transaction& db) { return storage::count_reply_costs(db, hosted.record.id, model); });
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
