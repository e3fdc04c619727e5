#pragma once

#include <memory>

#include "rating/model/parameters.hpp"

namespace hustings::rating {

enum class Precision { automatic, single, full };
enum class Wanted { gradient, value_and_gradient };

// The weighted log-likelihood of one axis's votes. Copies share the votes but not working space: give each thread its
// own.
class Likelihood {
 public:
  // Left to itself it uses single precision only where rounding moves the log-likelihood by under about 0.005.
  Likelihood(const Design& design, const Tally& tally, Precision precision = Precision::automatic);
  Likelihood(const Likelihood& other);
  ~Likelihood();

  // Returns the value if it is wanted, and otherwise 0. Parameters so extreme that the odds would overflow give minus
  // infinity and no gradient.
  double evaluate(const Parameters& at, Parameters& gradient, Wanted wanted);

 private:
  struct Votes;
  struct Scratch;

  std::shared_ptr<const Votes> votes_;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace hustings::rating
