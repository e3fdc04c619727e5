// Compares the four aims on the same simulated studies, as Markdown tables. Fails if a target is missed.
// The rules were tuned on seeds from 1,000,001 up; these count from 1.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "bench/rating/matchmaking_speed.hpp"
#include "bench/rating/matchmaking_statistics.hpp"
#include "bench/rating/matchmaking_trial.hpp"

namespace hustings::bench {
namespace {

using rating::Aim;
using Trials = std::vector<Trial>;
using Measure = std::function<double(const Look&)>;

constexpr std::array adaptive_aims{Aim::close_matches, Aim::whole_ranking, Aim::find_the_best};
constexpr std::array all_aims{Aim::uniform, Aim::close_matches, Aim::whole_ranking, Aim::find_the_best};
const std::map<Aim, std::string> names{{Aim::uniform, "uniform"},
                                       {Aim::close_matches, "close_matches"},
                                       {Aim::whole_ranking, "whole_ranking"},
                                       {Aim::find_the_best, "find_the_best"}};

// What counts as little harm, as a share of uniform pairing's loss. In a ranking it is worth a tenth of the votes.
constexpr double tolerance = 0.05;

Trials run(const Setting& setting, Aim aim, int seeds) {
  Trials trials;
  for (int seed = 1; seed <= seeds; ++seed) trials.push_back(run_trial(setting, aim, seed));
  return trials;
}

Samples samples(const Trials& trials, const Measure& measure) {
  Samples result(trials.size());
  for (std::size_t i = 0; i < trials.size(); ++i) std::ranges::transform(trials[i], back_inserter(result[i]), measure);
  return result;
}

Measure misordered(Loss Look::*board) {
  return [board](const Look& look) { return 100 * (look.*board).misordered; };
}

Measure skill_lost(Loss Look::*board) {
  return [board](const Look& look) { return (look.*board).skill_lost; };
}

std::string plus_minus(Figure figure, int digits) {
  return fmt::format("{:.{}f} ± {:.{}f}", figure.value, digits, figure.high - figure.value, digits);
}

std::string interval(Figure share) {
  if (share.low > 1.5) return "over 1.5";  // too far beyond the last look to say more
  return fmt::format("{:.2f} ({:.2f} to {:.2f})", share.value, share.low, share.high);
}

void heading(const std::vector<std::string>& columns) {
  fmt::print("\n| {} |\n|{}|\n", fmt::join(columns, " | "),
             fmt::join(std::vector<std::string>(columns.size(), "---"), "|"));
}

bool row(Aim aim, const std::vector<std::string>& cells, bool met) {
  fmt::print("| `{}` | {} |{}\n", names.at(aim), fmt::join(cells, " | "), met ? "" : " MISSED");
  return met;
}

bool compare_aims(int seeds) {
  heading({"Aim", "Skill sd", "Misordered, %", "Skill lost", "Votes for the ranking", "Votes for the best",
           "Its own loss, against 2,000 uniform votes"});
  bool met = true;
  for (const double sd : {0.4, 0.8}) {
    const Setting setting{.skill_sd = sd, .looks = {125, 250, 500, 1000, 2000, 4000, 8000}};
    const int early = 4;
    const int last = 6;
    const Measure order = misordered(&Look::overall);
    const Measure pick = skill_lost(&Look::overall);
    const Trials uniform = run(setting, Aim::uniform, seeds);
    for (const Aim aim : all_aims) {
      const Trials trials = aim == Aim::uniform ? uniform : run(setting, aim, seeds);
      const auto share = [&](const Measure& measure, int look) {
        return share_of_votes(samples(trials, measure), samples(uniform, measure), setting.looks, look);
      };
      const Measure& own = aim == Aim::find_the_best ? pick : order;
      const double target = aim == Aim::find_the_best ? 1.0 / 3 : aim == Aim::whole_ranking && sd == 0.8 ? 0.75 : 1;
      met &= row(aim,
                 {fmt::format("{}", sd), plus_minus(mean_at(samples(trials, order), last), 2),
                  plus_minus(mean_at(samples(trials, pick), last), 4), interval(share(order, last)),
                  interval(share(pick, last)), interval(share(own, early))},
                 aim == Aim::uniform || share(own, last).value <= target);
    }
  }
  return met;
}

// Runs each adaptive aim with and without being told something, and judges it by its own loss. Being told must do
// little harm to the overall board or the groups' boards; where it should help, it must lower the groups' loss.
bool compare_telling(const Setting& setting, bool Setting::*tells, bool should_help, int seeds) {
  heading({"Aim", "Boards", "Uniform", "Not told", "Told", "Change"});
  Setting silent = setting;
  Setting telling = setting;
  silent.*tells = false;
  telling.*tells = true;
  const Trials uniform = run(setting, Aim::uniform, seeds);
  bool met = true;
  for (const Aim aim : adaptive_aims) {
    const Trials untold = run(silent, aim, seeds);
    const Trials told = run(telling, aim, seeds);
    for (const auto board : {&Look::overall, &Look::in_groups}) {
      const bool of_groups = board == &Look::in_groups;
      if (of_groups && setting.tau == 0) continue;
      const Measure measure = aim == Aim::find_the_best ? skill_lost(board) : misordered(board);
      const int digits = aim == Aim::find_the_best ? 4 : 2;
      const auto mean = [&](const Trials& trials) { return mean_at(samples(trials, measure), 0); };
      const Figure change = mean_at(difference(samples(told, measure), samples(untold, measure)), 0);
      met &= row(aim,
                 {of_groups ? "Age groups" : "Overall", plus_minus(mean(uniform), digits),
                  plus_minus(mean(untold), digits), plus_minus(mean(told), digits), plus_minus(change, digits)},
                 change.value < (of_groups && should_help ? 0 : tolerance * mean(uniform).value));
    }
  }
  return met;
}

bool groups_differ(int seeds) {
  return compare_telling({.tau = 0.4, .looks = {8000}}, &Setting::tells_strata, true, seeds);
}

bool groups_agree(int seeds) { return compare_telling({.looks = {8000}}, &Setting::tells_strata, false, seeds); }

bool late_results(int seeds) {
  return compare_telling({.delay = 500, .looks = {2000}}, &Setting::tells_in_flight, false, seeds);
}

bool new_model(int seeds) {
  heading({"Aim", "Its votes of the next 50", "Of the next 1,000", "Its pairs misordered then, %"});
  bool met = true;
  for (const Aim aim : all_aims) {
    const Trials trials = run({.newcomer_at = 4000, .looks = {4050, 5000}}, aim, seeds);
    const Samples votes = samples(trials, &Look::newcomer_votes);
    const Samples wrong = samples(trials, [](const Look& look) { return 100 * look.newcomer_misordered; });
    met &=
        row(aim, {plus_minus(mean_at(votes, 0), 1), plus_minus(mean_at(votes, 1), 0), plus_minus(mean_at(wrong, 1), 1)},
            mean_at(votes, 0).value >= 30);
  }
  return met;
}

bool speed(int /*seeds*/) {
  heading({"Aim", "28 models", "130 models", "1,000 models"});
  bool met = true;
  for (const Aim aim : all_aims) {
    std::vector<std::string> cells;
    bool quick = true;
    for (const int models : {28, 130, 1000}) {
      const Speed speed = measure_speed(models, aim);
      cells.push_back(fmt::format("{:.0f} µs, {:.1f} s", speed.draw_microseconds, speed.replay_seconds));
      if (models == 28) quick = speed.draw_microseconds <= 1000;
    }
    met &= row(aim, cells, quick);
  }
  return met;
}

struct Part {
  std::string_view name;
  bool (*run)(int seeds);
  int seeds;
};

constexpr std::array<Part, 6> parts{{{"aims", compare_aims, 1000},
                                     {"groups_differ", groups_differ, 300},
                                     {"groups_agree", groups_agree, 300},
                                     {"late_results", late_results, 500},
                                     {"new_model", new_model, 300},
                                     {"speed", speed, 1}}};

}  // namespace
}  // namespace hustings::bench

int main(int argc, char** argv) {
  using hustings::bench::Part;
  using hustings::bench::parts;
  const std::string_view only = argc > 1 ? argv[1] : "";
  const int seeds = argc > 2 ? std::atoi(argv[2]) : 0;
  if ((argc > 1 && std::ranges::count(parts, only, &Part::name) == 0) || (argc > 2 && seeds < 2)) {
    fmt::print(stderr, "usage: matchmaking [aims|groups_differ|groups_agree|late_results|new_model|speed [SEEDS]]\n");
    return 2;
  }
  bool met = true;
  for (const Part& part : parts) {
    if (argc > 1 && part.name != only) continue;
    fmt::print("\n{}\n", part.name);
    met &= part.run(argc > 2 ? seeds : part.seeds);
  }
  return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
