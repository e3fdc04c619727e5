#include "rating/rehearsal/trial.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

#include "rating/fit.hpp"
#include "rating/matchmaking/matchmaker.hpp"
#include "rating/rehearsal/crowd.hpp"

namespace hustings::rating {
namespace {

constexpr int most_at_once = 20;
constexpr double z_95 = 1.96;
constexpr double significance = 0.05;
constexpr double sure = 0.95;

double median_of(const std::vector<double>& sorted) {
  return std::midpoint(sorted[(sorted.size() - 1) / 2], sorted[sorted.size() / 2]);
}

// Someone with a conversation under way, which is the last of `seen`.
struct Sitter {
  std::size_t entrant = 0;
  std::vector<double> skills;
  std::vector<Pair> seen;
};

// The fit knows each model by its true rank, from "0". The matchmaker's roster is shuffled, so its order is no hint.
class Run {
 public:
  Run(const Stage& stage, int people, int number, const std::stop_token& stop)
      : stage_(stage),
        scenario_(stage.scenario),
        stop_(stop),
        random_(scenario_.seed, "rehearsal of " + std::to_string(people), number),
        engine_(static_cast<std::uint64_t>(random_.uniform() * 0x1p53)),
        intake_(recruit(scenario_, people, random_)),
        matchmaker_(scenario_.models, scenario_.aim),
        builder_(scenario_.crowd.attributes),
        ranks_(scenario_.models),
        cell_people_(scenario_.crowd.cells.size()),
        cell_votes_(cell_people_.size()) {
    std::iota(ranks_.begin(), ranks_.end(), 0);
    std::ranges::shuffle(ranks_, engine_);
    for (const int rank : ranks_) builder_.declare_model(std::to_string(rank));
    trial_.plays.resize(scenario_.models);
    trial_.screened_out = intake_.screened_out;
  }

  Trial play(bool watched) {
    const std::size_t at_once = std::clamp(intake_.finishers / 10, 1, most_at_once);
    std::size_t next = 0;
    while (next < intake_.entrants.size() || !room_.empty()) {
      if (stop_.stop_requested()) throw FitStopped();
      if (next < intake_.entrants.size() && room_.size() < at_once) {
        admit(next++);
      } else if (finish_oldest() && watched && !trial_.stop) {
        apply_stopping_rule();
      }
    }
    std::ranges::sort(trial_.plays, std::greater());
    score(fit_votes(stage_.settings));
    return trial_;
  }

 private:
  void admit(std::size_t index) {
    const Entrant& entrant = intake_.entrants[index];
    const bool stays = entrant.judgments == scenario_.conversations;
    ++(stays ? trial_.finishers : trial_.dropped_out);
    cell_people_[entrant.cell] += stays;
    const Truth& truth = stage_.truth;
    const Opinion& opinion = stage_.in_group[entrant.cell] ? truth.inside : truth.outside;
    Sitter sitter{index, std::vector<double>(ranks_.size())};
    random_.fill_normal(sitter.skills);
    for (std::size_t m = 0; m < ranks_.size(); ++m)
      sitter.skills[m] = opinion.skills[ranks_[m]] + truth.taste_sd * sitter.skills[m];
    seat(std::move(sitter));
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
    const bool judged = std::ssize(sitter.seen) <= entrant.judgments;
    for (const int model : {pair.a, pair.b}) trial_.plays[model] += judged ? 1 : 0.5;
    if (!judged) return false;

    const Outcome outcome = stage_.truth.vote(sitter.skills[pair.a] - sitter.skills[pair.b], random_.uniform());
    matchmaker_.record(stage_.strata_of_cell[entrant.cell], pair, outcome);
    const auto& names = scenario_.crowd.cells[entrant.cell].levels;
    const std::vector<std::string_view> levels(names.begin(), names.end());
    builder_.add({.model_a = std::to_string(ranks_[pair.a]),
                  .model_b = std::to_string(ranks_[pair.b]),
                  .outcome = outcome,
                  .participant = std::to_string(sitter.entrant),
                  .levels = levels});
    ++cell_votes_[entrant.cell];
    ++trial_.judgments;
    if (std::ssize(sitter.seen) < scenario_.conversations) seat(std::move(sitter));
    return true;
  }

  void apply_stopping_rule() {
    const StoppingRule& rule = scenario_.stopping;
    const int counted = trial_.judgments;
    const bool enough = rule.judgments && counted >= *rule.judgments;
    if (!enough && !(rule.needs_board() && rule.looks_by(counted) > rule.looks_by(counted - 1))) return;
    const AxisResult axis = fit_votes(stage_.look_settings);
    const StratumResult& board = axis.strata.front();
    if (enough || rule.is_met_by(board)) trial_.stop = {trial_.finishers, counted, board.models.front().model != "0"};
  }

  AxisResult fit_votes(FitSettings settings) const {
    if (trial_.judgments == 0) return {};
    settings.seed = std::mt19937_64(engine_)();  // From a copy, so that looking changes no later pair.
    return std::move(fit(builder_.snapshot(), scenario_.population, settings, {.stop = stop_}).axes.front());
  }

  void score(const AxisResult& axis) {
    trial_.linked = !axis.strata.empty() && axis.components == 1 && axis.unrated.empty();
    for (std::size_t s = 0; s < stage_.strata.size(); ++s) trial_.strata.push_back(score_stratum(s, axis));
    if (!trial_.linked) return;
    const ModelResult& leader = axis.strata.front().models.front();
    trial_.found_best = leader.model == "0";
    trial_.sure_of_best = trial_.found_best && leader.p_best >= sure;
    const auto factor = std::ranges::find(axis.heterogeneity, stage_.factor, &FactorResult::factor);
    trial_.found_difference = factor != axis.heterogeneity.end() && factor->p_value < significance;
  }

  StratumTrial score_stratum(std::size_t s, const AxisResult& axis) const {
    StratumTrial result;
    double weight = 0;
    double group_weight = 0;
    double heard_weight = 0;
    double squared_weights = 0;
    for (std::size_t c = 0; c < cell_votes_.size(); ++c) {
      if (!stage_.members[s][c]) continue;
      result.people += cell_people_[c];
      result.votes += cell_votes_[c];
      const double own = scenario_.population ? scenario_.crowd.cells[c].weight : cell_votes_[c];
      weight += own;
      group_weight += stage_.in_group[c] ? own : 0;
      if (cell_votes_[c] == 0) continue;
      heard_weight += own;
      squared_weights += own * own / cell_votes_[c];
    }
    if (result.votes > 0) {
      // Kish's effective number of votes, and the median model's part of them.
      const double conversations = trial_.judgments + trial_.dropped_out / 2.0;
      const double each = heard_weight * heard_weight / squared_weights * median_of(trial_.plays) / conversations;
      const double variance = (1 - axis.tie_rate) / 4 * std::max(1.0, axis.design_effect.value_or(1));
      result.margin_alone = std::min(no_margin, 100 * z_95 * std::sqrt(variance / each));
    }
    const auto board = std::ranges::find(axis.strata, stage_.strata[s], &StratumResult::name);
    if (trial_.linked && board != axis.strata.end() && weight > 0) score_board(*board, group_weight / weight, result);
    return result;
  }

  void score_board(const StratumResult& board, double group_share, StratumTrial& result) const {
    const double points = 100.0 / (scenario_.models - 1);
    std::vector<double> margins;
    double covered = 0;
    for (const ModelResult& model : board.models) {
      // Short chains give a steadier standard deviation than quantiles, whose noise would inflate the widest.
      margins.push_back(std::min(no_margin, z_95 * points * model.winshare_sd));
      const double truth = stage_.truth.win_rate(std::stoi(model.model), group_share);
      covered += points * model.winshare_low <= truth && truth <= points * model.winshare_high;
    }
    std::ranges::sort(margins);
    result.margin = median_of(margins);
    result.widest_margin = margins.back();
    result.covered = covered / scenario_.models;
  }

  const Stage& stage_;
  const Scenario& scenario_;
  const std::stop_token& stop_;
  Random random_;
  std::mt19937_64 engine_;
  Intake intake_;
  Matchmaker matchmaker_;
  VoteSetBuilder builder_;
  std::vector<int> ranks_;
  std::vector<double> cell_people_;
  std::vector<double> cell_votes_;
  std::deque<Sitter> room_;
  Trial trial_;
};

}  // namespace

Trial run_trial(const Stage& stage, int people, int number, bool watched, const std::stop_token& stop) {
  return Run(stage, people, number, stop).play(watched);
}

}  // namespace hustings::rating
