#include "rating/summary/board.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "rating/numerics/simd.hpp"
#include "rating/summary/estimate.hpp"

namespace hustings::rating {
namespace {

double elo(double skill) { return 1000 + elo_points(skill); }

// How many draws put the model at each rank of its component. Equal winshares go to the earlier name.
std::vector<int> count_ranks(const std::vector<Series>& winshares, int model, int first, int last) {
  std::vector<int> counts(last - first);
  const std::size_t size = winshares[model].size();
  std::vector<std::int32_t> ranks(size);
  simd::vectorised([&, own = winshares[model].data(), out = ranks.data()] {
    for (int other = first; other < last; ++other) {
      const float* const theirs = winshares[other].data();
      const auto count = [&](auto beaten) {
        for (std::size_t i = 0; i < size; i += simd::lanes<float>) {
          simd::Ints rank;
          std::memcpy(&rank, out + i, sizeof rank);
          rank -= beaten(simd::load(own + i), simd::load(theirs + i));  // A true lane is -1.
          std::memcpy(out + i, &rank, sizeof rank);
        }
      };
      if (other < model) count([](const simd::Floats& a, const simd::Floats& b) { return a <= b; });
      if (other > model) count([](const simd::Floats& a, const simd::Floats& b) { return a < b; });
    }
  });
  for (const auto rank : ranks) ++counts[rank];
  return counts;
}

void add_ranks(ModelResult& result, const std::vector<int>& counts, std::size_t draws) {
  const double tail = 0.025 * static_cast<double>(draws);
  result.p_best = counts[0] / static_cast<double>(draws);
  int low = 0;
  for (int better = counts[0]; better <= tail; better += counts[low]) ++low;
  int high = static_cast<int>(counts.size()) - 1;
  for (int worse = counts[high]; worse <= tail; worse += counts[high]) --high;
  result.rank_low = low + 1;
  result.rank_high = high + 1;
}

// In the design's order, and without `rank`.
std::vector<ModelResult> describe_models(const Design& design, const Draws& draws, const Stratum& stratum,
                                         const Prediction& prediction, const Turnout& turnout) {
  const auto shares = row_shares(design, stratum);
  std::vector<ModelResult> models;
  for (int component = 0; component < design.components(); ++component) {
    const int first = design.component_starts[component];
    const int last = design.component_starts[component + 1];
    const auto possible = [&](double winshare) { return std::clamp<double>(winshare, 0, last - first - 1); };
    for (int m = first; m < last; ++m) {
      const Estimate winshare = estimate(prediction.winshares[m]);
      const Estimate skill = estimate(skill_draws(draws, shares, m, prediction.shifts));
      models.push_back({.model = design.models[m],
                        .winshare = possible(winshare.mean),
                        .winshare_sd = winshare.sd,
                        .winshare_low = possible(std::min(winshare.low, winshare.mean)),
                        .winshare_high = possible(std::max(winshare.high, winshare.mean)),
                        .skill = skill.mean,
                        .skill_low = skill.low,
                        .skill_high = skill.high,
                        .elo = elo(skill.mean),
                        .elo_low = elo(skill.low),
                        .elo_high = elo(skill.high),
                        .votes = turnout.votes_of_model[m],
                        .component = component,
                        .provisional = turnout.votes_of_model[m] < provisional_votes});
      add_ranks(models.back(), count_ranks(prediction.winshares, m, first, last), draws.size());
    }
  }
  return models;
}

// `order` lists the design's models as the board does.
std::vector<HeadToHead> head_to_head(const Design& design, const Prediction& prediction,
                                     const std::vector<int>& order) {
  const auto draws = static_cast<float>(prediction.winshares[0].size());
  std::vector<HeadToHead> pairs;
  pairs.reserve(prediction.leads.size());
  for (int component = 0; component < design.components(); ++component) {
    const int first = design.component_starts[component];
    const int last = design.component_starts[component + 1];
    const std::size_t earlier = pairs.size();
    for (int a = first; a < last; ++a) {
      for (int b = a + 1; b < last; ++b) {
        const int low = std::min(order[a], order[b]) - first;
        const int high = std::max(order[a], order[b]) - first;
        const std::size_t pair = earlier + low * (2 * (last - first) - low - 1) / 2 + high - low - 1;
        const float lead = (order[a] < order[b] ? 1.0F : -1.0F) * prediction.leads[pair] / draws;
        const float tie = prediction.ties[pair] / draws;
        const auto chance = [](float value) { return std::clamp(value, 0.0F, 1.0F); };
        pairs.push_back({a, b, chance((1 - tie + lead) / 2), chance(tie), chance((1 - tie - lead) / 2)});
      }
    }
  }
  return pairs;
}

}  // namespace

double elo_points(double skill) { return 400 * skill / std::numbers::ln10; }

Series skill_draws(const Draws& draws, const std::vector<double>& shares, int model,
                   const std::vector<Series>& shifts) {
  Series skill = shifts.empty() ? Series(draws.size()) : shifts[model];
  simd::vectorised([&] {
    for (int row = 0; row < static_cast<int>(shares.size()); ++row) {
      if (shares[row] == 0) continue;
      simd::add_scaled(skill.data(), draws.effect(row, model).data(), static_cast<float>(shares[row]), skill.size());
    }
  });
  return skill;
}

StratumResult make_board(const Design& design, const Draws& draws, const Stratum& stratum, const Prediction& prediction,
                         const Turnout& turnout) {
  StratumResult board{.name = stratum.name,
                      .votes = turnout.votes,
                      .people = turnout.participants,
                      .population_share = std::min(stratum.weight, 1.0),
                      .nu = prediction.nu / static_cast<double>(draws.size())};
  if (turnout.votes > 0) board.tie_rate = static_cast<double>(turnout.ties) / static_cast<double>(turnout.votes);

  auto models = describe_models(design, draws, stratum, prediction, turnout);
  std::vector<int> order(models.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int m) { return std::pair(models[m].component, -models[m].winshare); });
  for (const int m : order) {
    ModelResult& model = board.models.emplace_back(std::move(models[m]));
    model.rank = static_cast<int>(board.models.size()) - design.component_starts[model.component];
    model.rank_low = std::min(model.rank_low, model.rank);
    model.rank_high = std::max(model.rank_high, model.rank);
  }
  board.head_to_head = head_to_head(design, prediction, order);
  return board;
}

}  // namespace hustings::rating
