// The part of matrix.hpp that needs Eigen, which is slow to compile.
#include <stdexcept>

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include "rating/numerics/matrix.hpp"

namespace hustings::rating {
namespace {

Eigen::MatrixXd to_eigen(const Matrix& a) {
  return Eigen::MatrixXd::NullaryExpr(a.rows(), a.columns(), [&](Eigen::Index i, Eigen::Index j) { return a[i][j]; });
}

Matrix from_eigen(const Eigen::MatrixXd& a) {
  Matrix result(static_cast<int>(a.rows()), static_cast<int>(a.cols()));
  for (int i = 0; i < result.rows(); ++i) {
    for (int j = 0; j < result.columns(); ++j) result[i][j] = a(i, j);
  }
  return result;
}

}  // namespace

Matrix inverse_cholesky_factor(const Matrix& a) {
  const Eigen::LLT<Eigen::MatrixXd> cholesky(to_eigen(a));
  if (cholesky.info() != Eigen::Success) throw std::domain_error("a curvature matrix is not positive definite");
  Eigen::MatrixXd result = Eigen::MatrixXd::Identity(a.rows(), a.rows());
  cholesky.matrixL().solveInPlace(result);
  return from_eigen(result);
}

Matrix eigenvectors(const Matrix& a) {
  return from_eigen(Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(to_eigen(a)).eigenvectors());
}

}  // namespace hustings::rating
