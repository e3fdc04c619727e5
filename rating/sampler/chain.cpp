#include "rating/sampler/chain.hpp"

#include <algorithm>
#include <utility>

namespace hustings::rating {
namespace {

// A quarter turn makes a draw from a Gaussian independent of the last; a little more makes up for rejections.
constexpr double shortest_turn = 1.5;
constexpr double longest_turn = 2.0;
constexpr double smallest_step = longest_turn / 256;
constexpr double position_acceptance = 0.9;
constexpr double divergent_energy = 1000;

constexpr double tau_acceptance = 0.55;
constexpr double least_boldness = 0.03;
constexpr double tail_weight = 0.6;
// Steps under the stand-in, for each test on the true posterior. With few votes they cost far more than the test does.
constexpr int usual_tau_steps = 16;
constexpr int rough_tau_steps = 3;
constexpr int most_tau_steps = 40;
constexpr double jumping_share = 0.1;   // Of those steps, for each factor that jumps.
constexpr double jump_size = 0.28;      // In tau's cube root.
constexpr double walking_share = 0.25;  // Of the rest. They reach a tau that suits other outliers than the guides'.

constexpr double outlier_acceptance = 0.5;
constexpr double least_swept_share = 0.05;
constexpr double shared_acceptance = 0.75;

double acceptance(double log_ratio) { return std::isnan(log_ratio) ? 0 : std::exp(std::min(0.0, log_ratio)); }

std::vector<double> scattered_tau(const std::vector<TauGuide>& guides, Random& random) {
  std::vector<double> tau(guides.size());
  random.fill_normal(tau);
  for (std::size_t f = 0; f < tau.size(); ++f)
    tau[f] = std::pow(std::abs(guides[f].mean + 1.5 * guides[f].sd * tau[f]), 3);
  return tau;
}

// The factors whose effects are large enough to be either outliers or the work of a large tau.
std::vector<std::size_t> factors_to_jump(const Design& design, const Approximation& approximation) {
  constexpr double large_tau = 0.1;
  constexpr std::size_t most = 5;  // So that half of the steps remain.
  const Matrix& outliers = approximation.outliers;
  std::vector<std::size_t> factors;
  for (std::size_t f = 0; outliers.rows() > 0 && f < design.factors.size() && factors.size() < most; ++f) {
    const Factor& factor = design.factors[f];
    const std::span own(outliers[factor.first_row], static_cast<std::size_t>(factor.size()) * outliers.columns());
    if (approximation.typical_tau()[f] > large_tau || dot(own, own) > 0) factors.push_back(f);
  }
  return factors;
}

}  // namespace

Chain::Chain(const Density& density, const Approximation& approximation, const Random& random)
    : density_(density),
      guides_(approximation.guides),
      random_(random),
      conditional_(approximation.stand_in, scattered_tau(guides_, random_), approximation.outliers),
      proposed_(conditional_),
      spare_(conditional_),
      point_(density.make_point()),
      trial_(point_),
      momentum_(point_.position.size()),
      walks_(approximation.rough),
      jumpers_(factors_to_jump(density.design(), approximation)),
      tau_steps_(approximation.rough ? rough_tau_steps : usual_tau_steps) {
  random_.fill_normal(momentum_);
  for (int halvings = 0; halvings < 20; ++halvings) {
    for (std::size_t i = 0; i < momentum_.size(); ++i) point_.position[i] = std::ldexp(1.5, -halvings) * momentum_[i];
    if (density_.evaluate(conditional_, point_, Wanted::value_and_gradient)) break;
  }
}

void Chain::warm_up(int iterations, const Workers& workers) {
  // Robbins-Monro on a log scale, keeping the mean of the second half.
  double log_steps = 0;
  double log_boldness = 0;
  double both_accepted = 0;
  const int averaged = iterations / 2;
  for (int i = 0; i < iterations; ++i) {
    workers.check_stop();
    const double rate = 2 / std::sqrt(i + 4.0);
    step_ = std::clamp(step_ * std::exp(rate * (move_position() - position_acceptance)), smallest_step, longest_turn);
    const double tau_chance = move_tau();
    const double outlier_chance = move_outliers();
    boldness_ = std::clamp(boldness_ * std::exp(rate * (tau_chance - tau_acceptance)), least_boldness, 1.5);
    swept_share_ =
        std::clamp(swept_share_ * std::exp(rate * (outlier_chance - outlier_acceptance)), least_swept_share, 1.0);
    if (i < iterations - averaged) continue;
    log_steps += std::log(step_) / averaged;
    log_boldness += std::log(boldness_) / averaged;
    both_accepted += tau_chance * outlier_chance / averaged;
  }
  step_ = std::exp(log_steps);
  boldness_ = std::exp(log_boldness);
  shares_test_ = both_accepted > shared_acceptance;
  divergences_ = tau_moves_ = 0;
  tau_chances_ = 0;
}

void Chain::advance() {
  move_position();
  if (shares_test_) {
    move_tau_and_outliers();
  } else {
    move_tau();
    move_outliers();
  }
  for (std::size_t f = 0; walks_ && f < guides_.size(); ++f) walk_tau(f);
}

void Chain::try_harder() { tau_steps_ = std::min(2 * tau_steps_, most_tau_steps); }

double Chain::move_position() {
  const double turn = shortest_turn + (longest_turn - shortest_turn) * random_.uniform();
  // Now and then much finer steps, so that no steep corner can hold the chain.
  const double largest = random_.uniform() < 0.05 ? step_ / 3 : step_;
  const int steps = std::max(1, static_cast<int>(turn / largest + random_.uniform()));
  const double step = turn / steps;

  random_.fill_normal(momentum_);
  const double start = point_.log_density - dot(momentum_, momentum_) / 2;
  trial_.position = point_.position;
  trial_.gradient = point_.gradient;
  kick(step / 2);
  for (int i = 1; i <= steps; ++i) {
    rotate(step);
    if (!density_.evaluate(conditional_, trial_, i == steps ? Wanted::value_and_gradient : Wanted::gradient)) break;
    kick(i == steps ? step / 2 : step);
  }
  const double gain = trial_.log_density - dot(momentum_, momentum_) / 2 - start;
  if (!(gain > -divergent_energy)) ++divergences_;
  const double chance = acceptance(gain);
  if (random_.uniform() < chance) std::swap(point_, trial_);
  return chance;
}

void Chain::rotate(double angle) {
  const double cosine = std::cos(angle);
  const double sine = std::sin(angle);
  for (std::size_t i = 0; i < momentum_.size(); ++i) {
    const double position = trial_.position[i];
    trial_.position[i] = cosine * position + sine * momentum_[i];
    momentum_[i] = cosine * momentum_[i] - sine * position;
  }
}

// The force is the true gradient less the standard normal's.
void Chain::kick(double time) {
  add_scaled(momentum_, trial_.gradient, time);
  add_scaled(momentum_, trial_.position, time);
}

bool Chain::propose_tau(bool moved, int steps) {
  for (int i = 0; i < steps && !guides_.empty(); ++i) {
    if (!step_tau(moved ? proposed_ : conditional_, spare_)) continue;
    std::swap(proposed_, spare_);
    moved = true;
  }
  return moved;
}

bool Chain::propose_outliers(bool moved) {
  auto outliers = draw_outliers(moved ? proposed_ : conditional_, swept_share_, random_);
  if (!outliers) return moved;
  if (!moved) proposed_ = conditional_;
  proposed_.set_outliers(std::move(outliers));
  return true;
}

double Chain::try_proposed_tau() {
  const double chance = try_proposed(0);
  ++tau_moves_;
  tau_chances_ += chance;
  return chance;
}

double Chain::move_tau() {
  if (guides_.empty()) return 1;
  return propose_tau(false, tau_steps_) ? try_proposed_tau() : tau_acceptance;
}

double Chain::move_outliers() { return propose_outliers(false) ? try_proposed(0) : 1; }

// The order reads the same backwards, since the test needs a proposal that is as likely backwards.
void Chain::move_tau_and_outliers() {
  const int steps = (tau_steps_ + 1) / 2;
  if (propose_tau(propose_outliers(propose_tau(false, steps)), steps)) try_proposed_tau();
}

std::optional<std::vector<double>> Chain::walked(std::vector<double> tau, std::size_t factor) {
  double noise = 0;
  random_.fill_normal({&noise, 1});
  // Steps of many sizes, since no one size suits both the bulk and the tails.
  const double size = 3.5 * std::exp(-2 * random_.uniform());
  const double root = std::cbrt(tau[factor]) + size * guides_[factor].sd * noise;
  if (root <= 0) return std::nullopt;
  tau[factor] = root * root * root;
  return tau;
}

void Chain::walk_tau(std::size_t factor) {
  const auto tau = walked(conditional_.tau(), factor);
  if (!tau) return;
  proposed_.set(*tau, conditional_.outliers());
  const Design& design = density_.design();
  try_proposed(log_root_density(proposed_, design) - log_root_density(conditional_, design));
}

double Chain::try_proposed(double log_ratio) {
  trial_.position = point_.position;
  density_.evaluate(proposed_, trial_, Wanted::value_and_gradient);
  const auto excess = [](const Point& point, const Conditional& conditional) {
    return point.log_density - conditional.log_determinant() - conditional.log_evidence();
  };
  const double chance = acceptance(log_ratio + excess(trial_, proposed_) - excess(point_, conditional_));
  if (random_.uniform() < chance) {
    std::swap(point_, trial_);
    std::swap(conditional_, proposed_);
  }
  return chance;
}

// A long step of one factor's tau under the stand-in, with its outliers drawn again.
bool Chain::jump_tau(std::size_t f, const Conditional& from, Conditional& to) {
  const Design& design = density_.design();
  double noise = 0;
  random_.fill_normal({&noise, 1});
  std::vector<double> tau = from.tau();
  const double root = std::cbrt(tau[f]) + jump_size * noise;
  if (root <= 0) return false;
  tau[f] = root * root * root;

  const OutlierRedraw redraw(from, design.factors[f], random_);
  to = from;
  to.set_outliers(redraw.cleared());
  double log_ratio = -log_root_density(to, design) - redraw.log_weight_before(to);
  to.set_tau(tau);
  log_ratio += log_root_density(to, design);
  log_ratio += redraw.draw(to, random_);
  return random_.uniform() < acceptance(log_ratio);
}

// One Metropolis-Hastings step under the stand-in, mostly with a Crank-Nicolson proposal around the guides.
bool Chain::step_tau(const Conditional& from, Conditional& to) {
  if (const auto place = static_cast<std::size_t>(random_.uniform() / jumping_share); place < jumpers_.size())
    return jump_tau(jumpers_[place], from, to);
  const auto accepts = [&](const std::vector<double>& tau, double log_ratio) {
    to.set(tau, from.outliers());
    const Design& design = density_.design();
    return random_.uniform() < acceptance(log_ratio + log_root_density(to, design) - log_root_density(from, design));
  };
  if (random_.uniform() < walking_share) {
    const auto tau =
        walked(from.tau(), static_cast<std::size_t>(random_.uniform() * static_cast<double>(guides_.size())));
    return tau && accepts(*tau, 0);
  }
  const double fresh = std::min(boldness_, 1.0);
  const double kept = std::sqrt(1 - fresh * fresh);
  const double chance_of_each = 5.0 / static_cast<double>(guides_.size());
  std::vector<double> tau(guides_.size());
  random_.fill_normal(tau);
  double log_ratio = 0;
  for (std::size_t f = 0; f < tau.size(); ++f) {
    const double noise = std::exchange(tau[f], from.tau()[f]);
    if (random_.uniform() >= chance_of_each) continue;
    // A tau near zero has a far longer tail than its guide, and a proposal with a normal one would stick there.
    const double scale = guides_[f].sd / tail_weight;
    const double before = std::asinh((std::cbrt(tau[f]) - guides_[f].mean) / scale) / tail_weight;
    const double after = kept * before + fresh * noise;
    const double root = guides_[f].mean + scale * std::sinh(tail_weight * after);
    if (root <= 0) return false;
    tau[f] = root * root * root;
    log_ratio += (after * after - before * before) / 2 +
                 std::log(std::cosh(tail_weight * after) / std::cosh(tail_weight * before));
  }
  return accepts(tau, log_ratio);
}

}  // namespace hustings::rating
