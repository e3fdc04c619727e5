#include "rating/sampler/outliers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "rating/model/outlier_prior.hpp"
#include "rating/sampler/conditional.hpp"

namespace hustings::rating {
namespace {

// For each term: to -= blocks * by, mode by mode.
void subtract_by_mode(std::span<double> to, const double* blocks, std::span<const double> by) {
  for (std::size_t first = 0; first < to.size(); first += by.size()) {
    for (std::size_t j = 0; j < by.size(); j += 4)
      simd::store(&to[first + j], simd::load(&to[first + j]) - simd::load(blocks + first + j) * simd::load(&by[j]));
  }
}

// What the stand-in says of one outlier, given the others.
struct OutlierPosterior {
  double prior_odds = 0;  // That it is not zero, less the cost of its freedom; and if so:
  double mean = 0;
  double sd = 0;

  double log_gain() const { return mean * mean / (2 * sd * sd); }
  double odds() const { return prior_odds * std::exp(std::min(log_gain(), 100.0)); }

  // Of 1 + odds, which is the density summed over its values, relative to that at zero.
  double log_total() const { return log_gain() < 100 ? std::log1p(odds()) : std::log(prior_odds) + log_gain(); }

  double draw(Random& random) const {
    const double in_favour = odds();
    if (random.uniform() * (1 + in_favour) >= in_favour) return 0;
    double noise = 0;
    random.fill_normal({&noise, 1});
    return mean + sd * noise;
  }
};

class OutlierSweep {
 public:
  explicit OutlierSweep(const Conditional& conditional)
      : conditional_(conditional),
        stand_in_(conditional.stand_in()),
        sizes_(conditional.outliers()->sizes),
        slopes_(conditional.outliers()->slopes),
        centre_(conditional.centre()),
        absorbed_(centre_.size()),
        slope_(stand_in_.width),
        curvature_(stand_in_.width),
        moved_(stand_in_.width) {}

  int rows() const { return sizes_.rows(); }

  // Sets each of the row's outliers in turn to choose(the model, its posterior).
  template <class Choose>
  void visit(int row, bool backwards, Choose choose) {
    if (stand_in_.outlier_odds[row] == 0) return;
    integrate_out(row);
    std::ranges::fill(moved_, 0);
    simd::vectorised([&] {
      for (int i = 0; i < sizes_.columns(); ++i) {
        const int model = backwards ? sizes_.columns() - 1 - i : i;
        set(row, model, choose(model, posterior(row, model)));
      }
      subtract_by_mode(slopes_.values(), stand_in_.row_blocks[row], moved_);
      subtract_by_mode(centre_, absorbed_.data(), moved_);
    });
  }

  std::shared_ptr<const Outliers> finish() && {
    return changed_ ? std::make_shared<Outliers>(stand_in_, std::move(sizes_)) : nullptr;
  }

 private:
  // The slope and curvature of the evidence along the row's effects, less what the normal effects would absorb.
  void integrate_out(int row) {
    const int width = stand_in_.width;
    const double* const blocks = stand_in_.row_blocks[row];
    simd::vectorised([&] {
      for (int k = 0; k < stand_in_.terms; ++k) {
        for (int j = k * width; j < (k + 1) * width; j += 4)
          simd::store(&absorbed_[j], conditional_.scales()[k] * simd::load(blocks + j));
      }
    });
    conditional_.solve(absorbed_.data());
    simd::vectorised([&] {
      for (int j = 0; j < width; j += 4) {
        simd::Doubles slope{};
        simd::Doubles curvature{};
        for (int k = 0; k < stand_in_.terms; ++k) {
          const double contrast = stand_in_.contrasts[row][k];
          const auto absorbed = simd::load(&absorbed_[k * width + j]);
          slope += contrast * simd::load(slopes_[k] + j) - absorbed * simd::load(&centre_[k * width + j]);
          curvature += contrast * simd::load(blocks + k * width + j) - absorbed * absorbed;
        }
        simd::store(&slope_[j], slope);
        simd::store(&curvature_[j], curvature);
      }
    });
  }

  OutlierPosterior posterior(int row, int model) const {
    simd::Doubles slopes{};
    simd::Doubles curvatures{};
    for (int j = 0; j < stand_in_.width; j += 4) {
      const auto mode = simd::load(stand_in_.modes[model] + j);
      slopes += mode * simd::load(&slope_[j]);
      curvatures += mode * mode * simd::load(&curvature_[j]);
    }
    const double curvature = std::max(0.0, simd::sum(curvatures));
    const double slope_at_zero = simd::sum(slopes) + curvature * sizes_[row][model];
    const double variance = 1 / (curvature + 1 / (outlier_sd * outlier_sd));
    const double sd = std::sqrt(variance);
    return {stand_in_.outlier_odds[row] * sd / outlier_sd, slope_at_zero * variance, sd};
  }

  void set(int row, int model, double size) {
    const double change = size - std::exchange(sizes_[row][model], size);
    if (change == 0) return;
    changed_ = true;
    for (int j = 0; j < stand_in_.width; ++j) {
      moved_[j] += change * stand_in_.modes[model][j];
      slope_[j] -= change * stand_in_.modes[model][j] * curvature_[j];
    }
  }

  const Conditional& conditional_;
  const StandIn& stand_in_;
  Matrix sizes_;
  Matrix slopes_;
  std::vector<double> centre_;
  std::vector<double> absorbed_;  // inverse(C) S A times the row's contrasts, in Conditional's terms.
  std::vector<double> slope_;     // These three are for the row being visited, by mode.
  std::vector<double> curvature_;
  std::vector<double> moved_;
  bool changed_ = false;
};

}  // namespace

Outliers::Outliers(const StandIn& stand_in, Matrix values)
    : sizes(std::move(values)), shift(stand_in.terms, stand_in.width), slopes(stand_in.slopes) {
  std::vector<double> by_mode(stand_in.width);
  for (int row = 0; row < sizes.rows(); ++row) {
    if (std::all_of(sizes[row], sizes[row] + sizes.columns(), [](double size) { return size == 0; })) continue;
    multiply(sizes[row], 0, 1, sizes.columns(), stand_in.modes[0], stand_in.width, by_mode.data());
    for (int k = 0; k < stand_in.terms; ++k)
      add_scaled({shift[k], by_mode.size()}, by_mode, stand_in.contrasts[row][k]);
    simd::vectorised([&] { subtract_by_mode(slopes.values(), stand_in.row_blocks[row], by_mode); });
  }
  log_likelihood = (dot(shift.values(), stand_in.slopes.values()) + dot(shift.values(), slopes.values())) / 2;
}

std::shared_ptr<const Outliers> draw_outliers(const Conditional& conditional, double share, Random& random) {
  OutlierSweep sweep(conditional);
  const bool backwards = random.uniform() < 0.5;
  for (int i = 0; i < sweep.rows(); ++i) {
    if (random.uniform() >= share) continue;
    sweep.visit(backwards ? sweep.rows() - 1 - i : i, backwards,
                [&](int /*model*/, const OutlierPosterior& outlier) { return outlier.draw(random); });
  }
  return std::move(sweep).finish();
}

OutlierRedraw::OutlierRedraw(const Conditional& from, const Factor& factor, Random& random)
    : before_(from.outliers()), cleared_(before_), rows_(factor.size()), backwards_(random.uniform() < 0.5) {
  const auto start = static_cast<int>(random.uniform() * factor.size());
  for (int i = 0; i < factor.size(); ++i) rows_[i] = factor.first_row + (start + i) % factor.size();
  Matrix sizes = before_->sizes;
  const std::span own(sizes[factor.first_row], rows_.size() * sizes.columns());
  if (std::ranges::all_of(own, [](double size) { return size == 0; })) return;
  std::ranges::fill(own, 0);
  cleared_ = std::make_shared<Outliers>(from.stand_in(), std::move(sizes));
}

double OutlierRedraw::log_weight_before(const Conditional& cleared) const {
  OutlierSweep sweep(cleared);
  double log_weight = 0;
  for (const int row : rows_) {
    sweep.visit(row, backwards_, [&](int model, const OutlierPosterior& outlier) {
      log_weight += outlier.log_total();
      return before_->sizes[row][model];
    });
  }
  return log_weight;
}

double OutlierRedraw::draw(Conditional& cleared, Random& random) const {
  OutlierSweep sweep(cleared);
  double log_weight = 0;
  for (const int row : rows_) {
    sweep.visit(row, backwards_, [&](int /*model*/, const OutlierPosterior& outlier) {
      log_weight += outlier.log_total();
      return outlier.draw(random);
    });
  }
  if (auto drawn = std::move(sweep).finish()) cleared.set_outliers(std::move(drawn));
  return log_weight;
}

std::shared_ptr<const Outliers> likeliest_outliers(const Conditional& conditional) {
  OutlierSweep sweep(conditional);
  for (int row = 0; row < sweep.rows(); ++row)
    sweep.visit(row, false,
                [](int /*model*/, const OutlierPosterior& outlier) { return outlier.odds() > 1 ? outlier.mean : 0; });
  return std::move(sweep).finish();
}

}  // namespace hustings::rating
