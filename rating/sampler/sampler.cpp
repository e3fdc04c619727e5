#include "rating/sampler/sampler.hpp"

#include <algorithm>

namespace hustings::rating {
namespace {

// The chains start close to the posterior and forget their start within a few iterations.
constexpr int warm_up_iterations = 40;

}  // namespace

std::shared_ptr<const Approximation> try_out(std::shared_ptr<const Approximation> approximation, const Density& density,
                                             const Tally& tally, const Random& random, const Workers& workers) {
  constexpr int pilot_warm_up = 16;
  constexpr int draws_to_judge = 24;
  constexpr int draws_to_refine = 64;
  constexpr double good_agreement = 0.85;
  if (approximation->guides.empty()) return approximation;
  Chain pilot(density, *approximation, random);
  pilot.warm_up(pilot_warm_up, workers);
  std::vector<Parameters> draws;
  while (draws.size() < draws_to_refine) {
    workers.check_stop();
    pilot.advance();
    draws.push_back(pilot.point().parameters);
    if (draws.size() == draws_to_judge && pilot.agreement() >= good_agreement) return approximation;
  }
  return refine(*approximation, density.design(), tally, draws, workers);
}

Sampler::Sampler(const Density& density, const Approximation& approximation, std::uint64_t seed,
                 std::string_view stream, Workers& workers)
    : design_(density.design()), workers_(workers), chains_(chain_count) {
  workers.for_each(chain_count, [&](std::size_t c) {
    chains_[c] = std::make_unique<Chain>(density, approximation, Random(seed, stream, static_cast<int>(c)));
    chains_[c]->warm_up(warm_up_iterations, workers);
  });
}

void Sampler::sample(int count, Draws& draws) {
  const std::size_t first = draws.size();
  const std::size_t size = first + static_cast<std::size_t>(count) * chain_count;
  const auto columns = draws.all_series();
  std::vector<std::vector<float>> records(chain_count);
  workers_.for_each(chain_count, [&](std::size_t c) {
    Chain& chain = *chains_[c];
    std::vector<float> record;
    record.reserve(count * columns.size());
    for (std::size_t i = first + c; i < size; i += chain_count) {
      workers_.check_stop();
      chain.advance();
      record_draw(design_, chain.point().parameters, chain.tau(), record);
    }
    records[c] = std::move(record);
  });

  for (std::size_t column = 0; column < columns.size(); ++column) {
    columns[column]->reserve(size);
    columns[column]->resize(size);
    float* next = columns[column]->data() + first;
    for (int draw = 0; draw < count; ++draw) {
      for (const auto& record : records) *next++ = record[draw * columns.size() + column];
    }
  }
}

void Sampler::try_harder() {
  for (const auto& chain : chains_) chain->try_harder();
}

int Sampler::divergences() const {
  int total = 0;
  for (const auto& chain : chains_) total += chain->divergences();
  return total;
}

}  // namespace hustings::rating
