// Any stratum of a finished fit, without fitting again.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rating/result.hpp"
#include "rating/summary/share.hpp"

namespace hustings::rating {

// How a stratum's cells are weighed: as the fit did, or by their votes. With no population the two are the same.
enum class Weighting { population, sample };

// The people and votes behind one stratum.
struct Attendance {
  std::int64_t votes = 0;
  std::optional<std::int64_t> people;  // Named ones; none when the axis's votes name nobody.
  std::int64_t unnamed_votes = 0;
  std::optional<Share> tie_rate;  // Allowing for people who vote several times. None without votes.
  double population_share = 0;
  double unheard_share = 0;  // Of the stratum's population: those with some level that no voter has.

  // A vote that names nobody counts as one person.
  std::int64_t headcount() const { return people.value_or(0) + unnamed_votes; }
};

// One model in a first stratum less the same model in a second, or one model less another, draw by draw.
struct Difference {
  std::string model;
  Estimate winshare;
  Estimate elo;
  double p_higher = 0;     // That the first winshare is the higher.
  double p_corrected = 1;  // Against no difference between two strata, corrected for trying every model.
};

// One axis's draws, and counts in place of its votes. Immutable, cheap to copy, and safe from any thread.
// Members that take a stratum throw BadInput for a malformed name or an attribute that the fit lacks.
class KeptDraws {
 public:
  explicit KeptDraws(const Posterior& posterior);

  // None unless this release wrote the bytes, on this kind of CPU.
  static std::optional<KeptDraws> from_bytes(std::string_view bytes);
  std::string bytes() const;
  std::size_t size_in_memory() const;

  Attendance attendance(std::string_view stratum) const;

  // Those of the votes and of the population.
  std::vector<std::string> levels_of(const std::string& attribute) const;

  // Each is none if its stratum has no weight. Several at once cost little more than one.
  std::vector<std::optional<StratumResult>> boards(const std::vector<std::string>& strata, Weighting weighting) const;

  // For each head-to-head pair of a board from boards(): P(win) + P(tie) / 2, with its interval.
  std::vector<Share> pair_intervals(const StratumResult& board, Weighting weighting) const;

  // From the two strata's own votes, so not quite one board less the other. Empty if either has no weight. They may
  // overlap.
  std::vector<Difference> differences(std::string_view first, std::string_view second, Weighting weighting) const;

  // The model less the other, in each stratum. Both must be in the fit, and every stratum must have weight.
  std::vector<Difference> leads(const std::string& model, const std::string& other,
                                const std::vector<std::string>& strata, Weighting weighting) const;

  struct Contents;

 private:
  explicit KeptDraws(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

  std::shared_ptr<const Contents> contents_;
};

}  // namespace hustings::rating
