#include "rating/summary/own_votes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "rating/summary/board.hpp"

namespace hustings::rating {
namespace {

double mean_of_series(const Series& series) {
  return std::accumulate(series.begin(), series.end(), 0.0) / static_cast<double>(series.size());
}

double difference_at(const FittedEntry& entry, const std::vector<double>& departure) {
  constexpr double largest = 100;
  return std::clamp(entry.difference + departure[entry.a] - departure[entry.b], -largest, largest);
}

}  // namespace

std::vector<FittedEntry> fit_entries(const Design& design, const Tally& tally, const Draws& draws) {
  Parameters mean(design);
  for (int row = 0; row < design.rows; ++row) {
    for (int m = 0; m < design.model_count(); ++m) mean.effects[row][m] = mean_of_series(draws.effect(row, m));
  }
  std::ranges::transform(draws.ties, mean.ties.begin(), mean_of_series);
  std::ranges::transform(draws.offsets, mean.offsets.begin(), mean_of_series);
  std::vector<FittedEntry> entries;
  entries.reserve(tally.entries.size());
  for_each_predictor(mean, design, tally, [&](std::size_t i, double difference, double log_nu) {
    const Entry& entry = tally.entries[i];
    const double weight = tally.weights.of(entry);
    entries.push_back({entry.cell, entry.a, entry.b, static_cast<float>(weight * entry.total()),
                       static_cast<float>(weight * entry.margin()), static_cast<float>(difference),
                       static_cast<float>(std::exp(log_nu))});
  });
  return entries;
}

OwnVotes::OwnVotes(const Design& design, const std::vector<FittedEntry>& entries, const Draws& draws,
                   const Stratum& stratum)
    : departure(design.models.size()) {
  std::vector<double> shares(design.rows);
  double votes = 0;
  for (const int cell : stratum.cells) {
    for (const FittedEntry& entry :
         std::ranges::equal_range(entries, static_cast<std::uint32_t>(cell), {}, &FittedEntry::cell)) {
      entries_.push_back(entry);
      votes += entry.votes;
      for (const int row : design.cells[cell].rows) shares[row] += entry.votes;
    }
  }
  for (double& share : shares) share /= std::max(votes, 1e-9);
  for (int m = 0; m < design.model_count(); ++m) {
    Series& errors = fit_errors.emplace_back(skill_draws(draws, shares, m));
    const auto mean = static_cast<float>(mean_of_series(errors));
    for (float& error : errors) error -= mean;
  }
  for (int iteration = 0; iteration < 50; ++iteration) {
    if (newton_step() < 0.01) break;
  }
}

double OwnVotes::log_posterior(const std::vector<double>& at) const {
  double value = -ridge * dot(at, at) / 2;
  for (const FittedEntry& entry : entries_) {
    const double half = difference_at(entry, at) / 2;
    const double odds = std::exp(half);
    value += entry.margin * half - entry.votes * std::log(odds + 1 / odds + entry.nu);
  }
  return value;
}

// Returns the step's length squared, in standard deviations.
double OwnVotes::newton_step() {
  const auto models = static_cast<int>(departure.size());
  Matrix precision(models, models);
  precision.add_to_diagonal(ridge);
  std::vector<double> gradient(models);
  add_scaled(gradient, departure, -ridge);
  for (const FittedEntry& entry : entries_) {
    const Chances chances(difference_at(entry, departure), entry.nu);
    const double score = (entry.margin - entry.votes * chances.lead) / 2;
    gradient[entry.a] += score;
    gradient[entry.b] -= score;
    add_comparison(precision, entry.a, entry.b, entry.votes * chances.skill_information());
  }
  covariance = inverse(precision);
  std::vector<double> step(models);
  apply(covariance, gradient.data(), step.data());
  // A short step cannot overshoot, since the curvature changes little over it.
  const bool is_short = std::ranges::all_of(step, [](double change) { return std::abs(change) < 0.25; });
  const double start = is_short ? 0 : log_posterior(departure);
  for (int halvings = 0; halvings < 30; ++halvings) {
    auto next = departure;
    add_scaled(next, step, std::ldexp(1, -halvings));
    if (!is_short && log_posterior(next) < start) continue;
    departure = std::move(next);
    break;
  }
  return dot(step, gradient);
}

void centre_shifts(const Design& design, std::vector<Series>& shifts) {
  for (int component = 0; component < design.components(); ++component) {
    const int first = design.component_starts[component];
    const auto own = std::span(shifts).subspan(first, design.component_starts[component + 1] - first);
    Series mean(own[0].size());
    for (const Series& shift : own) {
      for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += shift[i] / static_cast<float>(own.size());
    }
    for (Series& shift : own) {
      for (std::size_t i = 0; i < mean.size(); ++i) shift[i] -= mean[i];
    }
  }
}

}  // namespace hustings::rating
