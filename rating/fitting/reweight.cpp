#include "rating/fitting/reweight.hpp"

#include <algorithm>
#include <numeric>

#include "rating/numerics/simd.hpp"

namespace hustings::rating {
namespace {

// Added votes can only narrow the posterior, so their weights are bounded. A lower power widens it, and is safe only
// when slight.
constexpr double largest_power_change = 0.05;

// Below this a few draws carry most of the weight, and the efficiency itself cannot be trusted.
constexpr double lowest_efficiency = 0.3;

// More than these never leave that much efficiency in a study large enough for it to matter.
constexpr std::size_t most_added_entries = 5000;

// The counts that were added, in the new design's cells. None if any was taken away.
std::optional<std::vector<Entry>> added_votes(const Posterior& earlier, const Design& design, const Tally& tally) {
  std::vector<int> new_cell;
  for (const Cell& cell : earlier.design.cells) {
    const auto found = std::ranges::lower_bound(design.cells, cell.levels, {}, &Cell::levels);
    const bool kept = found != design.cells.end() && found->levels == cell.levels;
    new_cell.push_back(kept ? static_cast<int>(found - design.cells.begin()) : -1);
  }
  std::vector<Entry> added;
  auto old = earlier.tally.entries.begin();
  for (Entry entry : tally.entries) {
    if (old != earlier.tally.entries.end() && new_cell[old->cell] == entry.cell && old->a == entry.a &&
        old->b == entry.b) {
      for (std::size_t outcome = 0; outcome < 3; ++outcome) entry.counts[outcome] -= old->counts[outcome];
      ++old;
    }
    if (std::ranges::min(entry.counts) < 0 || added.size() > most_added_entries) return std::nullopt;
    if (entry.total() > 0) added.push_back(entry);
  }
  if (old != earlier.tally.entries.end()) return std::nullopt;
  return added;
}

// The log-likelihood of the entries under each draw.
std::vector<double> log_likelihoods(const std::vector<Entry>& entries, const Design& design, const Draws& draws) {
  std::vector<double> sums(draws.size());
  simd::vectorised([&] {
    const auto widen = [](const float* from) { return simd::Doubles{from[0], from[1], from[2], from[3]}; };
    for (const Entry& entry : entries) {
      const auto& rows = design.cells[entry.cell].rows;
      Series difference = design.side_bias ? draws.offsets[0] : Series(draws.size());
      Series log_nu(draws.size());
      for (const int row : rows) {
        simd::add_scaled(difference.data(), draws.effect(row, entry.a).data(), 1.0F, draws.size());
        simd::add_scaled(difference.data(), draws.effect(row, entry.b).data(), -1.0F, draws.size());
        simd::add_scaled(log_nu.data(), draws.ties[row].data(), 1.0F, draws.size());
      }
      for (std::size_t i = 0; i < draws.size(); i += simd::lanes<double>) {
        const simd::Doubles half = widen(&difference[i]) / 2;
        const simd::Doubles tie = widen(&log_nu[i]);
        const simd::Doubles odds = simd::exp<double>(half);
        const simd::Doubles normaliser = simd::log<double>(odds + 1 / odds + simd::exp<double>(tie));
        simd::store(&sums[i],
                    simd::load(&sums[i]) + entry.margin() * half + entry.ties() * tie - entry.total() * normaliser);
      }
    }
  });
  return sums;
}

// Systematic resampling: each draw is kept its expected number of times, rounded up or down.
std::vector<std::size_t> resample(const std::vector<double>& weights, Random& random) {
  const double spacing = std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
  const double offset = random.uniform();
  std::vector<std::size_t> positions(weights.size());
  std::size_t source = 0;
  double reached = weights[0];
  for (std::size_t i = 0; i < positions.size(); ++i) {
    while (reached <= (static_cast<double>(i) + offset) * spacing && source + 1 < weights.size())
      reached += weights[++source];
    positions[i] = source;
  }
  return positions;
}

}  // namespace

std::optional<Reweighted> reweight(const Posterior& earlier, double earlier_power, const Design& design,
                                   const Tally& tally, double power, double least_efficiency, Random& random) {
  // New votes change the controls' scales, and so what their coefficients mean.
  if (!design.has_same_parameters(earlier.design) || !design.controls.empty()) return std::nullopt;
  if (std::abs(power / earlier_power - 1) > largest_power_change) return std::nullopt;
  const auto added = added_votes(earlier, design, tally);
  if (!added) return std::nullopt;

  const Draws& draws = earlier.draws;
  std::vector<double> weights = log_likelihoods(*added, design, draws);
  for (std::size_t i = 0; i < weights.size(); ++i)
    weights[i] = power * weights[i] + (power - earlier_power) * draws.log_likelihood[i];
  const double largest = std::ranges::max(weights);
  for (double& weight : weights) weight = std::exp(weight - largest);

  const auto positions = resample(weights, random);
  std::vector<double> copies(weights.size());
  for (const auto position : positions) ++copies[position];
  const double efficiency = static_cast<double>(copies.size()) / dot(copies, copies);  // Kish (1965)
  if (efficiency < std::max(least_efficiency, lowest_efficiency)) return std::nullopt;
  return Reweighted{draws.select(positions), efficiency};
}

}  // namespace hustings::rating
