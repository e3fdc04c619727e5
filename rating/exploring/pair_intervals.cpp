#include "rating/exploring/pair_intervals.hpp"

#include <algorithm>
#include <span>

#include "rating/numerics/simd.hpp"
#include "rating/summary/estimate.hpp"

namespace hustings::rating {
namespace {

using simd::Floats;
using Vectors = std::vector<simd::Aligned<float>>;

// The exponential of a cell's sum of rows and `sum`, for the one vector of draws that starts at `first`.
template <class Row>
Floats exp_of_sum(const Cell& cell, std::size_t first, float scale, Floats sum, const Row& series_of) {
  constexpr float largest = 25;  // Every chance has long been 0 or 1, and no product overflows.
  for (const int row : cell.rows) sum += simd::load(series_of(row).data() + first);
  return simd::exp<float>(simd::clamp(sum * scale, largest));
}

// Each pair's score in each draw. `models` gives the design's number for each position on the board.
std::vector<Series> scores_of(std::span<const HeadToHead> pairs, const std::vector<int>& models, const Design& design,
                              const Draws& draws, const Stratum& stratum, const std::vector<Series>& shifts) {
  std::vector<Series> scores(pairs.size(), Series(draws.size()));
  Vectors roots(models.size());
  Vectors leads(pairs.size());
  simd::vectorised([&] {
    for (std::size_t first = 0; first < draws.size(); first += simd::lanes<float>) {
      std::ranges::fill(leads, simd::Aligned<float>{});
      for (const int index : stratum.cells) {
        const Cell& cell = design.cells[index];
        if (cell.weight == 0) continue;
        const auto weight = static_cast<float>(cell.weight / stratum.weight);
        const Floats nu = exp_of_sum(cell, first, 1, Floats{}, [&](int row) -> auto& { return draws.ties[row]; });
        for (std::size_t m = 0; m < models.size(); ++m) {
          const Floats shift = shifts.empty() ? Floats{} : simd::load(&shifts[models[m]][first]);
          roots[m].v =
              exp_of_sum(cell, first, 0.5F, shift, [&](int row) -> auto& { return draws.effect(row, models[m]); });
        }
        for (std::size_t p = 0; p < pairs.size(); ++p) {
          const Floats a = roots[pairs[p].a].v;
          const Floats b = roots[pairs[p].b].v;
          leads[p].v += weight * (a * a - b * b) / (a * a + b * b + nu * a * b);
        }
      }
      for (std::size_t p = 0; p < pairs.size(); ++p) simd::store(scores[p].data() + first, (1 + leads[p].v) / 2);
    }
  });
  return scores;
}

}  // namespace

std::vector<Share> find_pair_intervals(const Design& design, const Draws& draws, const Stratum& stratum,
                                       const std::vector<Series>& shifts, const StratumResult& board) {
  constexpr std::size_t pairs_at_once = 512;  // So that memory does not grow with the square of the models.
  std::vector<int> models;
  models.reserve(board.models.size());
  for (const ModelResult& model : board.models)
    models.push_back(static_cast<int>(std::ranges::find(design.models, model.model) - design.models.begin()));
  std::vector<Share> intervals;
  for (std::span pairs = board.head_to_head; !pairs.empty();) {
    const auto some = pairs.first(std::min(pairs.size(), pairs_at_once));
    for (const Series& scores : scores_of(some, models, design, draws, stratum, shifts)) {
      const Estimate score = estimate(scores);
      intervals.push_back({score.mean, std::max(std::min(score.low, score.mean), 0.0),
                           std::min(std::max(score.high, score.mean), 1.0)});
    }
    pairs = pairs.subspan(some.size());
  }
  return intervals;
}

}  // namespace hustings::rating
