#include <iostream>

#include <fmt/ranges.h>

#include "rating/fit.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/output_file.hpp"
#include "server/cli/running.hpp"
#include "server/domain/input_error.hpp"
#include "server/domain/participant.hpp"
#include "server/formats/fit/result.hpp"
#include "server/formats/table/cells.hpp"
#include "server/formats/votes/population_file.hpp"
#include "server/services/results/fitter.hpp"
#include "server/services/results/study_votes.hpp"
#include "server/storage/audit.hpp"

namespace hustings::cli {
namespace {

using services::StudyVote;

struct ExportFlags {
  std::string study;
  std::string data = usual_data_folder;
  std::string out;
  std::string board = "default";
};

std::vector<std::string> vote_columns(const Study& study, bool styled) {
  std::vector<std::string> columns{"conversation_id", "participant_id", "model_a", "model_b", "axis", "winner"};
  for (const Attribute& attribute : study.attributes) columns.push_back(attribute.name);
  if (!styled) return columns;
  for (const auto& feature : services::style_features) columns.insert(columns.end(), {feature + "_a", feature + "_b"});
  return columns;
}

std::vector<std::string> vote_cells(const StudyVote& vote, bool styled) {
  constexpr std::array winners{"model_a", "tie", "model_b"};
  const rating::VoteRow& row = vote.row;
  std::vector<std::string> cells{std::string(vote.conversation), std::string(row.participant),
                                 std::string(row.model_a),       std::string(row.model_b),
                                 std::string(row.axis),          winners.at(static_cast<std::size_t>(row.outcome))};
  cells.insert(cells.end(), row.levels.begin(), row.levels.end());
  for (std::size_t i = 0; styled && i < row.features_a.size(); ++i) {
    cells.insert(cells.end(), {fmt::format("{:.0f}", row.features_a[i]), fmt::format("{:.0f}", row.features_b[i])});
  }
  return cells;
}

// Votes that do not count go in a file of their own, each with its reason, unless the person took back consent.
void write_votes(storage::Transaction& db, const services::HostedStudy& hosted, Board board,
                 const std::filesystem::path& folder) {
  const Study& study = hosted.study();
  const bool styled = hosted.record.kind != StudyKind::imported;  // Imported votes come with no replies to measure.
  write_file(folder / "votes.csv", [&](std::ostream& counted) {
    write_file(folder / "left_out.csv", [&](std::ostream& left_out) {
      counted << formats::csv_line(vote_columns(study, styled));
      left_out << "left_out_because," << formats::csv_line(vote_columns(study, styled));
      services::for_each_vote(db, study, board, [&](const StudyVote& vote) {
        if (vote.left_out != nullptr && std::string_view(vote.left_out) == left_out_for_returning) return;
        const std::string line = formats::csv_line(vote_cells(vote, styled));
        if (vote.left_out != nullptr) left_out << vote.left_out << ',' << line;
        for (std::uint32_t i = 0; vote.left_out == nullptr && i < vote.row.count; ++i) counted << line;
      });
    });
  });
}

int run(const ExportFlags& flags) {
  storage::Database database(flags.data, storage::Database::IfAbsent::refuse);
  const Board board = from_word<Board>(flags.board).value();
  const std::filesystem::path folder = flags.out;
  services::HostedStudy hosted;
  // One transaction, so that the files agree with each other while the server goes on writing.
  const rating::VoteSet votes = database.read([&](storage::Transaction& db) {
    if (!storage::find_study(db, flags.study)) {
      throw InputError(fmt::format("{} has no study '{}'; {}", flags.data, flags.study,
                                   suggest(flags.study, storage::study_ids(db))));
    }
    hosted = services::Catalog().find(db, flags.study);
    if (board == Board::style && hosted.record.kind == StudyKind::imported)
      throw InputError("an imported study has no replies to measure; use hustings fit --control on its file");
    std::error_code reported_on_writing;
    create_directories(folder, reported_on_writing);
    write_votes(db, hosted, board, folder);
    return services::VoteCollector().collect(db, hosted, board);
  });

  // An erasure's receipt names the exports that it cannot reach.
  database.write([&](storage::Transaction& db) { storage::audit(db, {storage::by_command, "exported", flags.study}); });

  const Study& study = hosted.study();
  formats::FitFile file = services::fit_file_for(study, board);
  if (study.population) {
    file.population = "population.csv";
    write_file(folder / file.population, [&](std::ostream& out) { out << formats::population_csv(*study.population); });
  }
  write_file(folder / "fit.toml", [&](std::ostream& out) {
    if (hosted.record.kind == StudyKind::practice)
      out << "# A practice study: every vote is a practice vote, and most are simulated.\n";
    out << formats::fit_toml(file);
  });
  const rating::FitResult result = rating::fit(votes, study.population, file.settings);
  write_file(folder / "leaderboard.csv", [&](std::ostream& out) { formats::write_result_csv(out, result); });
  write_file(folder / "leaderboard.json",
             [&](std::ostream& out) { out << services::board_json(result, board) << '\n'; });
  std::cerr << fmt::format("Wrote the votes, settings and boards of '{}' to {}\n", study.id, flags.out);
  return 0;
}

}  // namespace

Command export_command() {
  const auto flags = std::make_shared<ExportFlags>();
  return {"export",
          "Write a study's votes and all that is needed to make its board again",
          {{"STUDY", &flags->study, "The study's id", true},
           {"--data", &flags->data, "The folder that holds the database"},
           {"--out", &flags->out, "The folder to write to", true},
           {"--board",
            &flags->board,
            "Which board's votes and settings",
            false,
            {"default", "style", "strict", "unflagged"}}},
          [flags] { return run(*flags); }};
}

}  // namespace hustings::cli
