#include "rating/numerics/matrix.hpp"

#include "rating/numerics/simd.hpp"

namespace hustings::rating {
namespace {

// One tile of a product, small enough to stay in registers.
template <int Rows, int Vectors>
void multiply_tile(const double* a, std::size_t a_stride, int inner, const double* b, std::size_t width, double* out) {
  simd::Doubles sums[Rows * Vectors] = {};
  for (int k = 0; k < inner; ++k) {
#pragma GCC unroll 8
    for (int i = 0; i < Rows * Vectors; ++i) {
      sums[i] += a[i / Vectors * a_stride + k] * simd::load(b + k * width + i % Vectors * 4);
    }
  }
#pragma GCC unroll 8
  for (int i = 0; i < Rows * Vectors; ++i) simd::store(out + i / Vectors * width + i % Vectors * 4, sums[i]);
}

template <int Rows, int Vectors>
void multiply_rows(const double* a, int a_stride, int inner, const double* b, int width, double* out) {
  int column = 0;
  for (; column + 4 * Vectors <= width; column += 4 * Vectors) {
    multiply_tile<Rows, Vectors>(a, a_stride, inner, b + column, width, out + column);
  }
  for (; column < width; column += 4) multiply_tile<Rows, 1>(a, a_stride, inner, b + column, width, out + column);
}

}  // namespace

void Matrix::add_to_diagonal(double value) {
  for (int i = 0; i < rows_; ++i) (*this)[i][i] += value;
}

Matrix Matrix::transposed() const {
  Matrix result(columns_, rows_);
  for (int i = 0; i < rows_; ++i) {
    for (int j = 0; j < columns_; ++j) result[j][i] = (*this)[i][j];
  }
  return result;
}

void multiply(const double* a, int a_stride, int rows, int inner, const double* b, int width, double* out) {
  simd::vectorised([=] {
    std::ptrdiff_t row = 0;
    for (; row + 4 <= rows; row += 4)
      multiply_rows<4, 2>(a + row * a_stride, a_stride, inner, b, width, out + row * width);
    for (; row < rows; ++row) multiply_rows<1, 7>(a + row * a_stride, a_stride, inner, b, width, out + row * width);
  });
}

Matrix operator*(const Matrix& a, const Matrix& b) {
  Matrix product(a.rows(), b.columns());
  multiply(a, b[0], b.stride(), product[0]);
  return product;
}

void apply(const Matrix& a, const double* x, double* out) {
  simd::vectorised([&] {
    for (int i = 0; i < a.rows(); ++i) out[i] = simd::dot(a[i], x, a.columns());
  });
}

double dot(std::span<const double> a, std::span<const double> b) {
  return simd::vectorised([=] { return simd::dot(a.data(), b.data(), a.size()); });
}

void add_scaled(std::span<double> to, std::span<const double> from, double weight) {
  simd::vectorised([=] { simd::add_scaled(to.data(), from.data(), weight, to.size()); });
}

double trace_of_product(const Matrix& a, const Matrix& b) { return dot(a.values(), b.transposed().values()); }

Matrix inverse(const Matrix& a) {
  const Matrix factor = inverse_cholesky_factor(a);
  return factor.transposed() * factor;
}

}  // namespace hustings::rating
