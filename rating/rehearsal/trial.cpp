#include "rating/rehearsal/trial.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <numeric>

#include "rating/rehearsal/panel_room.hpp"
#include "rating/stopped.hpp"

namespace hustings::rating {
namespace {

constexpr int most_at_once = 20;

// What one person adds to each model's skill, by its true rank. `order` lists the ranks in the order of drawing.
std::vector<double> draw_tastes(const Stage& stage, const std::vector<int>& order, Random& random) {
  std::vector<double> draws(order.size());
  random.fill_normal(draws);
  std::vector<double> tastes(order.size());
  for (std::size_t m = 0; m < draws.size(); ++m) tastes[order[m]] = stage.truth.taste_sd * draws[m];
  return tastes;
}

std::vector<double> own_skills(const Truth& truth, bool in_group, std::vector<double> tastes) {
  std::ranges::transform(tastes, (in_group ? truth.inside : truth.outside).skills, tastes.begin(), std::plus());
  return tastes;
}

// Someone with a conversation under way, which is the last of `seen`.
struct Sitter {
  std::size_t entrant = 0;
  std::vector<double> skills;
  std::vector<double> steering_skills;
  std::vector<Pair> seen;
};

// The fit knows each model by its true rank, from "0". The matchmaker's roster is shuffled, so its order is no hint.
class Run {
 public:
  Run(const Stage& stage, const Shape& shape, int number, const std::stop_token& stop)
      : stage_(stage),
        scenario_(stage.scenario),
        shape_(shape),
        stop_(stop),
        random_(scenario_.seed, "rehearsal of " + std::to_string(shape.people), number),
        engine_(static_cast<std::uint64_t>(random_.uniform() * 0x1p53)),
        intake_(recruit(scenario_, shape.people, random_)),
        matchmaker_(scenario_.models, scenario_.aim),
        box_(stage),
        ranks_(scenario_.models) {
    std::iota(ranks_.begin(), ranks_.end(), 0);
    std::ranges::shuffle(ranks_, engine_);
    trial_.screened_out = intake_.screened_out;
    if (stage.has_panels) panels_.emplace(stage, shape, number);
  }

  Trial play(bool watched) {
    const std::size_t at_once = std::clamp(intake_.finishers / 10, 1, most_at_once);
    std::size_t next = 0;
    while (next < intake_.entrants.size() || !room_.empty()) {
      if (stop_.stop_requested()) throw Stopped();
      if (next < intake_.entrants.size() && room_.size() < at_once) {
        admit(next++);
      } else if (finish_oldest() && watched && !trial_.stop) {
        trial_.stop = box_.look(
            box_.judgments() - 1, trial_.finishers, [this] { return fit_seed(); }, stop_);
      }
    }
    trial_.board =
        box_.score(shape_.only_for_panels ? AxisResult() : box_.fit_votes(stage_.settings, fit_seed(), stop_));
    if (panels_) trial_.panel = panels_->finish(stop_);
    return trial_;
  }

 private:
  void admit(std::size_t index) {
    const Entrant& entrant = intake_.entrants[index];
    const bool stays = entrant.judgments == scenario_.conversations;
    ++(stays ? trial_.finishers : trial_.dropped_out);
    if (stays) box_.add_finisher(entrant.cell);
    const auto tastes = draw_tastes(stage_, ranks_, random_);
    const bool in_group = stage_.in_group[entrant.cell];
    seat({index, own_skills(stage_.truth, in_group, tastes), own_skills(stage_.steering, in_group, tastes)});
  }

  void seat(Sitter sitter) {
    std::vector<Pair> in_flight;
    in_flight.reserve(room_.size());
    for (const Sitter& other : room_) in_flight.push_back(other.seen.back());
    const auto& strata = stage_.strata_of_cell[intake_.entrants[sitter.entrant].cell];
    const auto draw = matchmaker_.draw({.strata = strata, .seen = sitter.seen, .in_flight = in_flight}, engine_);
    sitter.seen.push_back(draw->pair);
    room_.push_back(std::move(sitter));
  }

  // Says whether the conversation ended in a judgment.
  bool finish_oldest() {
    Sitter sitter = std::move(room_.front());
    room_.pop_front();
    const Entrant& entrant = intake_.entrants[sitter.entrant];
    const Pair pair = sitter.seen.back();
    const Pair ranked{ranks_[pair.a], ranks_[pair.b]};
    if (std::ssize(sitter.seen) > entrant.judgments) {
      box_.add_abandoned(ranked);
      return false;
    }
    // One number decides the votes on every axis, so each axis is rehearsed with the very same pairs.
    const double luck = random_.uniform();
    const auto vote = [&](const Truth& truth, const std::vector<double>& skills) {
      return truth.vote(skills[ranked.a] - skills[ranked.b], luck);
    };
    matchmaker_.record(stage_.strata_of_cell[entrant.cell], pair, vote(stage_.steering, sitter.steering_skills));
    box_.add_vote(ranked, vote(stage_.truth, sitter.skills), sitter.entrant, entrant.cell);
    if (panels_) panels_->offer(ranked, sitter.entrant);
    if (std::ssize(sitter.seen) < scenario_.conversations) {
      seat(std::move(sitter));
    } else if (panels_) {
      panels_->seat(sitter.entrant, entrant.cell, sitter.skills, scenario_.panel->tasks, true);
    }
    return true;
  }

  // From a copy, so that looking changes no later pair.
  std::uint64_t fit_seed() const { return std::mt19937_64(engine_)(); }

  const Stage& stage_;
  const Scenario& scenario_;
  const Shape& shape_;
  const std::stop_token& stop_;
  Random random_;
  std::mt19937_64 engine_;
  Intake intake_;
  Matchmaker matchmaker_;
  BallotBox box_;
  std::optional<PanelRoom> panels_;
  std::vector<int> ranks_;
  std::deque<Sitter> room_;
  Trial trial_;
};

// Whether someone is let in depends on the seats that those before them took.
Trial run_panels_alone(const Stage& stage, const Shape& shape, int number, bool watched, const std::stop_token& stop) {
  const Scenario& scenario = stage.scenario;
  Random random(scenario.seed, "rehearsal of " + std::to_string(shape.people), number);
  PanelRoom panels(stage, shape, number);
  std::vector<int> ranks(scenario.models);
  std::iota(ranks.begin(), ranks.end(), 0);
  int finishers = 0;
  std::optional<Stop> stopped;
  const auto look_seed = [&] { return scenario.seed + number; };
  const auto seat = [&](std::size_t person, const Entrant& entrant) {
    if (stop.stop_requested()) throw Stopped();
    const bool stays = entrant.judgments == scenario.panel->tasks;
    const int before = panels.votes().judgments();
    finishers += stays;
    const auto skills = own_skills(stage.truth, stage.in_group[entrant.cell], draw_tastes(stage, ranks, random));
    panels.seat(person, entrant.cell, skills, entrant.judgments, stays);
    if (watched && !stopped && entrant.judgments > 0) stopped = panels.votes().look(before, finishers, look_seed, stop);
  };
  const Intake intake =
      recruit(scenario, shape.people, random, {[&](std::size_t cell) { return panels.admission(cell); }, seat});
  const PanelTrial panel = panels.finish(stop);
  return {.finishers = intake.finishers,
          .dropped_out = static_cast<int>(intake.entrants.size()) - intake.finishers,
          .screened_out = intake.screened_out,
          .board = panel.board,
          .panel = panel,
          .stop = stopped};
}

}  // namespace

Trial run_trial(const Stage& stage, const Shape& shape, int number, bool watched, const std::stop_token& stop) {
  if (stage.scenario.panel_only()) return run_panels_alone(stage, shape, number, watched, stop);
  return Run(stage, shape, number, stop).play(watched);
}

}  // namespace hustings::rating
