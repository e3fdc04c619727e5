#include "bench/rating/swapped_model.hpp"

#include <algorithm>
#include <array>
#include <random>

#include "bench/rating/rate.hpp"
#include "bench/rating/simulated_study.hpp"
#include "rating/fitting/fit.hpp"
#include "rating/summary/board.hpp"
#include "server/domain/lineup.hpp"

namespace hustings::bench {
namespace {

constexpr int contestants = 5;
constexpr int swap_conversations = 2000;
const std::map<std::string, double> true_skills{{"model-0@june", -0.9}, {"model-0@august", 0.9}, {"model-1", -0.3},
                                                {"model-2", -0.1},      {"model-3", 0.1},        {"model-4", 0.3}};

struct ServedSide {
  std::string model;
  std::string served_by;
  double skill = 0;
};

ServedSide serve(int model, int conversation, std::mt19937_64& random) {
  const std::string name = model_name(model);
  const std::string id = model > 0 ? name : conversation < swap_conversations / 2 ? "june" : "august";
  const std::array spellings{id, "maker/" + id + " via One", "Maker/" + id + ":nitro via Two"};
  return {name, spellings[random() % spellings.size()], true_skills.at(model > 0 ? name : name + "@" + id)};
}

Lineup lineup_of(const std::vector<std::array<ServedSide, 2>>& conversations) {
  Study study;
  for (int model = 0; model < contestants; ++model) study.models.push_back({.name = model_name(model)});
  std::vector<ServedName> served;
  for (int number = 0; const auto& both : conversations) {
    for (const ServedSide& side : both) {
      const auto known = std::ranges::find(served, side.served_by, &ServedName::served_by);
      ++(known == served.end() ? served.emplace_back(ServedName{side.model, side.served_by, 0, number}) : *known)
            .judgments;
    }
    ++number;
  }
  return {study, served};
}

}  // namespace

SwapTrial swap_a_model(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<std::array<ServedSide, 2>> conversations;
  for (int number = 0; number < swap_conversations; ++number) {
    const rating::Pair pair = any_pair(contestants, random);
    conversations.push_back({serve(pair.a, number, random), serve(pair.b, number, random)});
  }
  const Lineup lineup = lineup_of(conversations);
  rating::VoteSetBuilder votes(std::vector<std::string>{});
  for (int number = 0; const auto& [a, b] : conversations) {
    votes.add({.model_a = lineup.row_of(a.model, a.served_by, number),
               .model_b = lineup.row_of(b.model, b.served_by, number),
               .outcome = outcome_by(std::uniform_real_distribution()(random), a.skill - b.skill, 0.4),
               .participant = std::to_string(number / 5)});
    ++number;
  }
  const auto rows = rating::fit(std::move(votes).finish(), {}, {.seed = seed}).axes.at(0).strata.at(0).models;
  const auto is_known = [](const rating::ModelResult& row) { return true_skills.contains(row.model); };
  if (rows.size() != true_skills.size() || !std::ranges::all_of(rows, is_known)) return {};
  Rate covered;
  for (const auto& row : rows) {
    const double elo = 1000 + rating::elo_points(true_skills.at(row.model));
    covered.add(row.elo_low <= elo && elo <= row.elo_high);
  }
  return {true, rows.front().model == "model-0@august" && rows.back().model == "model-0@june", covered.percent() / 100};
}

}  // namespace hustings::bench
