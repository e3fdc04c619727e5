#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "rating/sampler/chain.hpp"
#include "rating/sampler/draws.hpp"

namespace hustings::rating {

// The chains of one board, warmed up and ready to be run on.
class Sampler {
 public:
  // `stream` sets this board's random numbers apart from those of others with the same seed.
  Sampler(const Density& density, const Approximation& approximation, std::uint64_t seed, std::string_view stream,
          Workers& workers);

  // Appends an even number of draws from each chain.
  void sample(int count, Draws& draws);

  void try_harder();
  int divergences() const;

 private:
  const Design& design_;
  Workers& workers_;
  std::vector<std::unique_ptr<Chain>> chains_;
};

// Runs a short pilot chain. If the approximation, which `density` uses, serves it badly, returns one refined by its
// draws.
std::shared_ptr<const Approximation> try_out(std::shared_ptr<const Approximation> approximation, const Density& density,
                                             const Tally& tally, const Random& random, const Workers& workers);

}  // namespace hustings::rating
