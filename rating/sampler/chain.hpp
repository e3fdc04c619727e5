#pragma once

#include <optional>
#include <vector>

#include "rating/numerics/random.hpp"
#include "rating/sampler/approximation.hpp"

namespace hustings::rating {

// One Markov chain. Each iteration makes three moves, and each is accepted or rejected on the true posterior:
// - Hamiltonian Monte Carlo at fixed tau. The stand-in's part of the motion is a rotation and is followed exactly, so
//   only its error limits the step (split HMC; Shahbaba, Lan, Johnson and Neal 2014).
// - A move of tau under the stand-in's evidence, which holds the whitened position still and so carries the skills
//   along (a surrogate transition; Liu 2001, section 9.4.3).
// - A sweep of the outliers, made and carried along in the same way.
// Where the last two are nearly always accepted, they share one test, which saves a pass over the votes.
// A rough stand-in misjudges the tails of tau, where that move would stick. Each tau then also takes a random-walk
// step.
class Chain {
 public:
  // Starts from a random point, spread wider than the approximation.
  Chain(const Density& density, const Approximation& approximation, const Random& random);

  // Tunes the sizes of the moves. They are fixed from then on.
  void warm_up(int iterations, const Workers& workers);

  void advance();

  // Spends longer on tau from now on, which is what mixes slowest.
  void try_harder();

  const Point& point() const { return point_; }
  const std::vector<double>& tau() const { return conditional_.tau(); }
  int divergences() const { return divergences_; }

  // How often, since warming up, the true posterior would accept the moves of tau that the stand-in accepted.
  double agreement() const { return tau_moves_ == 0 ? 0 : tau_chances_ / tau_moves_; }

 private:
  // Each returns the probability with which its proposal was accepted.
  double move_position();
  double move_tau();
  double move_outliers();

  void move_tau_and_outliers();

  // Each moves proposed_ on under the stand-in, or starts it if it has not `moved`, and says whether it now has.
  bool propose_tau(bool moved, int steps);
  bool propose_outliers(bool moved);

  double try_proposed_tau();
  void walk_tau(std::size_t factor);

  // Accepts or rejects proposed_ at the present position, given the stand-in's part of the ratio that is still owed.
  double try_proposed(double log_ratio);
  void rotate(double angle);
  void kick(double time);
  bool step_tau(const Conditional& from, Conditional& to);
  bool jump_tau(std::size_t f, const Conditional& from, Conditional& to);

  // One tau after a random-walk step of its cube root; none if that is not positive.
  std::optional<std::vector<double>> walked(std::vector<double> tau, std::size_t factor);

  Density density_;
  const std::vector<TauGuide>& guides_;
  Random random_;
  Conditional conditional_;
  Conditional proposed_;
  Conditional spare_;
  Point point_;
  Point trial_;
  std::vector<double> momentum_;
  double step_ = 0.5;
  double boldness_ = 1;     // 1 draws tau afresh; less stays near its present value.
  double swept_share_ = 1;  // Of the rows, in one move of the outliers.
  int divergences_ = 0;
  bool walks_;
  bool shares_test_ = false;
  std::vector<std::size_t> jumpers_;  // Factors.
  int tau_steps_;
  int tau_moves_ = 0;
  double tau_chances_ = 0;
};

}  // namespace hustings::rating
