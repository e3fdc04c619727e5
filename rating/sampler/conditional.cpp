#include "rating/sampler/conditional.hpp"

namespace hustings::rating {
namespace {

using Lanes = simd::Aligned<double>;

constexpr int row_start(int row) { return row * (row + 1) / 2; }

// Cholesky's method on four modes at once. Returns the log determinant of the four factors.
double factorise(const Lanes* block, const double* scales, int terms, Lanes* factor) {
  simd::Doubles log_squares{};
  simd::Doubles product = simd::Doubles{} + 1;
  for (int j = 0; j < terms; ++j) {
    Lanes* const pivot_row = factor + row_start(j);
    simd::Doubles pivot = 1 + scales[j] * scales[j] * block[row_start(j) + j].v;
    for (int k = 0; k < j; ++k) pivot -= pivot_row[k].v * pivot_row[k].v;
    simd::Doubles root;
    // The pivots of I + S A S are at least 1, but for rounding.
    for (int lane = 0; lane < 4; ++lane) root[lane] = std::sqrt(std::max(pivot[lane], 1.0));
    const simd::Doubles reciprocal = pivot_row[j].v = 1 / root;
    product *= root;
    if (j % 16 == 15 || j == terms - 1) {
      log_squares += simd::log<double>(product);
      product = simd::Doubles{} + 1;
    }
    // Two rows at a time share their loads of the pivot's row; an odd last row is simply done twice.
    for (int i = j + 1; i < terms; i += 2) {
      const int next = std::min(i + 1, terms - 1);
      Lanes* const first = factor + row_start(i);
      Lanes* const second = factor + row_start(next);
      simd::Doubles x = scales[i] * scales[j] * block[row_start(i) + j].v;
      simd::Doubles y = scales[next] * scales[j] * block[row_start(next) + j].v;
      for (int k = 0; k < j; ++k) {
        x -= first[k].v * pivot_row[k].v;
        y -= second[k].v * pivot_row[k].v;
      }
      first[j].v = x * reciprocal;
      second[j].v = y * reciprocal;
    }
  }
  return simd::sum(log_squares);
}

}  // namespace

Conditional::Conditional(const StandIn& stand_in, std::span<const double> tau, Matrix outliers)
    : stand_in_(&stand_in),
      scales_(stand_in.terms),
      factors_(stand_in.blocks.size()),
      centre_(stand_in.coefficients()) {
  set(tau, std::make_shared<Outliers>(stand_in, std::move(outliers)));
}

void Conditional::set(std::span<const double> tau, std::shared_ptr<const Outliers> outliers) {
  const StandIn& stand_in = *stand_in_;
  tau_.assign(tau.begin(), tau.end());
  for (int k = 0; k < stand_in.terms; ++k)
    scales_[k] = stand_in.spread_of_term[k] < 0 ? stand_in.skill_sd : tau[stand_in.spread_of_term[k]];
  log_determinant_ = simd::vectorised([&] {
    double total = 0;
    for (std::size_t first = 0; first < factors_.size(); first += stand_in.triangle()) {
      total += factorise(&stand_in.blocks[first], scales_.data(), stand_in.terms, &factors_[first]);
    }
    return total;
  });
  set_outliers(std::move(outliers));
}

void Conditional::set_outliers(std::shared_ptr<const Outliers> outliers) {
  outliers_ = std::move(outliers);
  const int width = stand_in_->width;
  for (int k = 0; k < stand_in_->terms; ++k) {
    for (int j = 0; j < width; ++j) centre_[k * width + j] = scales_[k] * outliers_->slopes[k][j];
  }
  solve(centre_.data());
  log_evidence_ = dot(centre_, centre_) / 2 - log_determinant_ + outliers_->log_likelihood;
}

void Conditional::solve(double* values) const {
  simd::vectorised([values, factors = factors_.data(), width = stand_in_->width, terms = stand_in_->terms] {
    for (int i = 0; i < terms; ++i) {
      for (int j = 0; j < width; j += 4) {
        const Lanes* const row = factors + j / 4 * row_start(terms) + row_start(i);
        auto x = simd::load(values + i * width + j);
        for (int k = 0; k < i; ++k) x -= row[k].v * simd::load(values + k * width + j);
        simd::store(values + i * width + j, x * row[i].v);
      }
    }
  });
}

void Conditional::solve_transposed(double* values) const {
  simd::vectorised([values, factors = factors_.data(), width = stand_in_->width, terms = stand_in_->terms] {
    for (int i = terms - 1; i >= 0; --i) {
      for (int j = 0; j < width; j += 4) {
        const Lanes* const row = factors + j / 4 * row_start(terms) + row_start(i);
        const auto x = simd::load(values + i * width + j) * row[i].v;
        simd::store(values + i * width + j, x);
        for (int k = 0; k < i; ++k)
          simd::store(values + k * width + j, simd::load(values + k * width + j) - row[k].v * x);
      }
    }
  });
}

}  // namespace hustings::rating
