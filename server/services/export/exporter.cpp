#include "server/services/export/exporter.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <utility>

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include "rating/exploring/kept_draws.hpp"
#include "rating/fitting/fit.hpp"
#include "rating/stopped.hpp"
#include "server/domain/refusal.hpp"
#include "server/domain/small_groups.hpp"
#include "server/formats/export/boards.hpp"
#include "server/formats/export/zip.hpp"
#include "server/formats/votes/population_file.hpp"
#include "server/services/export/columns.hpp"
#include "server/services/export/data_card.hpp"
#include "server/services/export/private_rows.hpp"
#include "server/storage/arrivals.hpp"
#include "server/storage/audit.hpp"

namespace hustings::services {
namespace {

constexpr int most_downloads = 4;
constexpr std::uint64_t room_for_participants = 256 << 20;
constexpr int niceness = 10;  // Behind participants, but ahead of refits, since it holds a transaction.

struct Snapshot {
  ExportPlan plan;
  RowCounts rows;
  rating::VoteSet votes;
  // These two only for a release.
  ReleaseAccount account;
  rating::VoteSet studys_votes;
};

// Before anything is read, so that the receipt of someone who is erased meanwhile names this export too.
// Returns the key for imported voters' pseudonyms.
std::string note_export(Database& database, Catalog& catalog, const std::string& actor, const ExportRequest& request) {
  const auto plan = database.read([&](Transaction& db) { return ExportPlan(db, catalog, request); });
  return database.write([&](Transaction& db) {
    storage::audit(db, {actor,
                        "exported",
                        request.study,
                        {},
                        fmt::format("{}, {} text, {} board", plan.release ? "public release" : "private",
                                    plan.text ? "with" : "without", word(plan.board))});
    return storage::stored_secret(db, "imported voters");
  });
}

Snapshot write_rows(Transaction& db, Catalog& catalog, const ExportPlan& plan, const std::string& key,
                    formats::Package& package) {
  Snapshot snapshot{plan};
  ExportTables tables(db, plan, package);
  if (plan.release) {
    snapshot.account = plan.board == Board::panel ? write_panel_release_rows(db, catalog, plan, tables)
                                                  : write_release_rows(db, plan, tables);
    snapshot.studys_votes = VoteCollector().collect(db, plan.hosted, plan.board);
  } else {
    write_private_rows(db, plan, key, tables);
  }
  snapshot.rows = tables.counts();
  snapshot.votes = tables.take_votes();
  return snapshot;
}

formats::FitFile add_settings(formats::Package& package, const ExportPlan& plan) {
  formats::FitFile file = fit_file_for(plan.study(), plan.lineup, plan.board);
  if (const auto& population = board_population(plan.study(), plan.board)) {
    file.population = "population.csv";
    package.add_csv(population_schema(*population), formats::population_csv(*population));
  }
  const char* notice =
      package.audience().practice ? "# A practice study: every vote is a practice vote, and most are simulated.\n" : "";
  package.add_text("fit.toml", "The fit's settings and seed.", notice + formats::fit_toml(file));
  return file;
}

// A stratum that only the study's board lists tells what the release's blanks hide, and so does a mark of having more
// votes. If the two boards of a stratum differ by only a few people, the difference describes those people.
void hide_what_blanks_hide(rating::FitResult& studys, const rating::FitResult& released, int smallest_group) {
  const auto differ_by_few = [&](const rating::StratumResult& whole, const rating::StratumResult& part) {
    const auto more = group_size(whole.people, whole.votes) - group_size(part.people, part.votes);
    return more > 0 && more < smallest_group;
  };
  // Only a panel's release can lack people, and so differ even on `all`.
  std::erase_if(studys.axes, [&](const rating::AxisResult& axis) {
    const auto other = std::ranges::find(released.axes, axis.axis, &rating::AxisResult::axis);
    return other == released.axes.end() || differ_by_few(axis.strata.front(), other->strata.front());
  });
  for_each_axis(studys, [&](bool /*controlled*/, rating::AxisResult& axis) {
    const auto& shown = std::ranges::find(released.axes, axis.axis, &rating::AxisResult::axis)->strata;
    for (rating::StratumResult& stratum : std::exchange(axis.strata, {})) {
      const auto other = std::ranges::find(shown, stratum.name, &rating::StratumResult::name);
      if (other == shown.end() || differ_by_few(stratum, *other)) continue;
      for (rating::ModelResult& model : stratum.models) {
        const auto same = std::ranges::find(other->models, model.model, &rating::ModelResult::model);
        model.provisional = same == other->models.end() || same->provisional;
      }
      axis.strata.push_back(std::move(stratum));
    }
  });
}

formats::Manifest manifest_of(const ExportPlan& plan, const formats::FitFile& file) {
  const std::string time = iso_time(plan.made_at);
  return {.created = plan.release ? time.substr(0, time.find('T')) : time,
          .study = plan.study().id,
          .title = plan.study().title,
          .kind = plan.hosted.record.kind,
          .study_version = plan.hosted.record.version,
          .board = plan.board,
          .axis = plan.axis,
          .text = plan.text,
          .smallest_group = plan.release ? std::optional(plan.smallest_group) : std::nullopt,
          .settings = formats::settings_json(file),
          .seed = file.settings.seed};
}

// It is given back when the last copy of the pointer goes.
std::shared_ptr<void> take_place(std::atomic<int>& taken, int most, const char* otherwise) {
  const int place = ++taken;
  std::shared_ptr<void> held(&taken, [](std::atomic<int>* count) { --*count; });
  if (place > most) throw Refusal(Refusal::Kind::too_fast, "export_under_way", otherwise);
  return held;
}

}  // namespace

std::unique_ptr<formats::Package> make_export(Database& database, Catalog& catalog, const std::string& actor,
                                              const ExportRequest& request, const formats::SpoolPlace& place) {
  const std::string key = note_export(database, catalog, actor, request);
  std::unique_ptr<formats::Package> package;
  Snapshot snapshot = database.read([&](Transaction& db) {
    const ExportPlan plan(db, catalog, request);
    const formats::Audience audience{plan.release, plan.hosted.record.kind == StudyKind::practice};
    package = std::make_unique<formats::Package>(place, audience);
    return write_rows(db, catalog, plan, key, *package);
  });

  const ExportPlan& plan = snapshot.plan;
  const formats::FitFile file = add_settings(*package, plan);
  const auto fit = [&](const rating::VoteSet& votes) {
    rating::FitResult result =
        rating::fit(votes, board_population(plan.study(), plan.board), file.settings, {.stop = place.stop});
    for (const auto& axis : result.axes) {
      if (plan.release && axis.axis == plan.axis)
        snapshot.account.unheard_share = rating::KeptDraws(*axis.posterior).attendance("all").unheard_share;
    }
    // The draws are most of a fit's memory, and no file needs them.
    result.warm_start = nullptr;
    for_each_axis(result, [](bool /*controlled*/, rating::AxisResult& axis) { axis.posterior = nullptr; });
    formats::drop_axes_without_votes(result);
    if (plan.release) formats::hide_small_groups(result, plan.smallest_group);
    return result;
  };
  const rating::FitResult result = fit(std::exchange(snapshot.votes, {}));
  formats::add_leaderboard(*package, result);
  if (plan.release) {
    rating::FitResult studys = fit(std::exchange(snapshot.studys_votes, {}));
    hide_what_blanks_hide(studys, result, plan.smallest_group);
    formats::add_study_leaderboard(*package, studys);
    package->add_text(formats::data_card_name, "The data card: what was released, withheld and suppressed.",
                      data_card(plan, snapshot.account, snapshot.rows, result, studys));
  }
  package->finish(manifest_of(plan, file));
  return package;
}

ZippedExport zip_export(Database& database, Catalog& catalog, const std::string& actor, const ExportRequest& request,
                        const std::stop_token& stop) {
  // For the whole process, whose cores and disk they protect.
  static std::atomic<int> making, sending;
  const auto while_made = take_place(making, 1, "Another export is being made. Try again when it is done.");
  auto while_sent =
      take_place(sending, most_downloads, "Too many exports are being downloaded. Try again when one is done.");

  const formats::SpoolPlace place{database.file().parent_path(), room_for_participants, stop};
  const std::shared_ptr<formats::Spool> zip(new formats::Spool(place),
                                            [held = std::move(while_sent)](formats::Spool* done) { delete done; });
  const std::string name = request.study + (request.release ? "-release" : "-private");
  // On a thread of its own, since a thread's priority cannot be raised again.
  auto work = std::async(std::launch::async, [&] {
    setpriority(PRIO_PROCESS, gettid(), niceness);
    formats::write_zip(*make_export(database, catalog, actor, request, place), name, *zip);
  });
  try {
    work.get();
  } catch (const rating::Stopped&) {
    throw formats::stopped();
  }
  return {name + ".zip", zip};
}

}  // namespace hustings::services
