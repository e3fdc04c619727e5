#include "server/services/report/reports.hpp"

#include <future>

#include "server/domain/refusal.hpp"
#include "server/domain/small_groups.hpp"
#include "server/services/report/parts.hpp"
#include "server/services/results/board_choice.hpp"
#include "server/services/results/label_counts.hpp"
#include "server/services/results/study_votes.hpp"
#include "server/support/priority.hpp"

namespace hustings::services {
namespace {

std::optional<formats::report::Topics> read_topics(Transaction& db, const Study& study, int smallest_group) {
  const LabelShares shares = count_label_shares(db, study);
  if (shares.labelled == 0) return std::nullopt;
  const storage::Labeller& labeller = shares.labeller.value();
  formats::report::Topics topics{labeller.model.empty() ? labeller.judge : labeller.model,
                                 labeller.prompt_version,
                                 shares.conversations,
                                 shares.labelled,
                                 shares.failed,
                                 shares.warning};
  for (const auto& [name, labels] : shares.distributions) {
    auto& shown = topics.distributions.emplace_back(formats::report::Topics::Distribution{name});
    for (const LabelShare& label : labels) {
      if (label.people >= smallest_group) {
        shown.labels.push_back({label.label, label.conversations, label.share});
      } else {
        ++shown.hidden;
      }
    }
  }
  return topics;
}

}  // namespace

std::string report_on_file(const std::string& name, const formats::VoteFile& file,
                           const std::optional<rating::Population>& population, const rating::FitSettings& settings,
                           const ReportOptions& options) {
  Report report{.title = "Preferences in " + name,
                .source = name,
                .smallest_group = options.smallest_group.value_or(smallest_group_in_a_file),
                .settings = settings,
                .population = "a supplied table of the population",
                .reading_notes = file.report.notes,
                .flows = {flow_of_rows(file.report)}};
  if (!file.report.level_notes.empty())
    report.reading_notes.emplace_back("notes on how levels were read are left out, since they may name small groups");
  // It adds nothing where each row is one vote on the one axis.
  const auto votes = flow_of_votes(file.votes, settings);
  if (file.votes.axes.size() > 1 || votes.stages.back().whole.count != file.report.rows_used)
    report.flows.push_back(votes);
  add_results(report, file.votes, population, {}, options);
  return write_page(report);
}

std::string report_on_study(Database& database, Catalog& catalog, const std::string& id, std::optional<Board> asked,
                            const ReportOptions& options) {
  HostedStudy hosted;
  VoteCollector collector;
  Report report{.source = id, .as_of = now()};
  const rating::VoteSet votes = database.read([&](Transaction& db) {
    hosted = catalog.find(db, id);
    if (asked == Board::topics)
      throw Refusal::invalid("A report is of the default, style, strict, unflagged or panel board.");
    const Study& study = hosted.study();
    report.board = choose_board(db, hosted, asked);
    report.smallest_group = raise_smallest_group(study.smallest_group, options.smallest_group);
    const bool built_in = hosted.record.kind != StudyKind::imported &&
                          !storage::load_version(db, id, hosted.record.version).population_text;
    report.population =
        built_in ? "Hustings' built-in table of US and UK adults" : "the study's table of the population";
    if (hosted.record.kind != StudyKind::imported) {
      const storage::FlowCounts counts = storage::count_flow(db, id);
      report.fieldwork = read_fieldwork(db, catalog, hosted, counts);
      add_study_flows(report, db, study, counts);
      // Labels are of all the authors' conversations, of which panels saw only some.
      if (report.board != Board::panel) report.topics = read_topics(db, study, report.smallest_group);
    }
    return collector.collect(db, hosted, report.board);
  });
  const Study& study = hosted.study();
  report.title = study.title;
  report.kind = hosted.record.kind;
  report.settings = fit_file_for(study, collector.lineup(), report.board).settings;
  if (report.kind == StudyKind::imported) {
    report.flows = {flow_of_votes(votes, report.settings)};
    report.flows[0].notes = {"Rows that were skipped when the file was imported are not recorded."};
  }
  if (report.kind == StudyKind::practice && report.fieldwork.value().consented == 0) {
    report.flows = {flow_of_votes(votes, report.settings)};
    report.flows[0].notes = {"Nobody has taken part, so all of them are simulated."};
  }
  add_results(report, votes, study.population, study.axes, options);
  return write_page(report);
}

std::string serve_report(Database& database, Catalog& catalog, const std::string& study, std::optional<Board> board) {
  static std::mutex making;
  const std::unique_lock lock(making, std::try_to_lock);
  if (!lock)
    throw Refusal(Refusal::Kind::too_fast, "report_under_way", "Another report is being made. Try again in a moment.");
  // A thread of its own, since a priority that is lowered cannot be raised again.
  const auto make = [&] {
    yield_to_other_threads();
    return report_on_study(database, catalog, study, board, {});
  };
  return std::async(std::launch::async, make).get();
}

}  // namespace hustings::services
