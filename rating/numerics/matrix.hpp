#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace hustings::rating {

// Rounds a row's length up to a whole number of vectors.
constexpr int padded(int columns) { return (columns + 3) / 4 * 4; }

// A dense matrix by rows, each padded with zeros to stride().
class Matrix {
 public:
  Matrix() = default;
  Matrix(int rows, int columns)
      : rows_(rows), columns_(columns), values_(static_cast<std::size_t>(rows) * padded(columns)) {}

  int rows() const { return rows_; }
  int columns() const { return columns_; }
  int stride() const { return padded(columns_); }
  double* operator[](int row) { return values_.data() + static_cast<std::size_t>(row) * stride(); }
  const double* operator[](int row) const { return values_.data() + static_cast<std::size_t>(row) * stride(); }
  std::span<double> values() { return values_; }
  std::span<const double> values() const { return values_; }

  void add_to_diagonal(double value);
  Matrix transposed() const;

 private:
  int rows_ = 0;
  int columns_ = 0;
  std::vector<double> values_;
};

// out = a b, where a is rows x inner and both b and out have rows of `width` numbers, a multiple of four.
void multiply(const double* a, int a_stride, int rows, int inner, const double* b, int width, double* out);

inline void multiply(const Matrix& a, const double* b, int width, double* out) {
  multiply(a[0], a.stride(), a.rows(), a.columns(), b, width, out);
}

Matrix operator*(const Matrix& a, const Matrix& b);

// out = a x
void apply(const Matrix& a, const double* x, double* out);

double dot(std::span<const double> a, std::span<const double> b);

// to += weight * from
void add_scaled(std::span<double> to, std::span<const double> from, double weight);

double trace_of_product(const Matrix& a, const Matrix& b);

// For a positive definite matrix L L': the inverse of L, and the inverse of the whole.
Matrix inverse_cholesky_factor(const Matrix& a);
Matrix inverse(const Matrix& a);

// Of a symmetric matrix, one in each column.
Matrix eigenvectors(const Matrix& a);

}  // namespace hustings::rating
