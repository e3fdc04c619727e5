#include "rating/exploring/unshrunk.hpp"

#include "rating/numerics/random.hpp"
#include "rating/numerics/simd.hpp"

namespace hustings::rating {
namespace {

std::vector<Series> standard_normals(std::size_t models, std::size_t draws, int stream) {
  Random random(0, "unshrunk", stream);
  std::vector<double> values(draws);
  std::vector<Series> all;
  for (std::size_t m = 0; m < models; ++m) {
    random.fill_normal(values);
    all.emplace_back(values.begin(), values.end());
  }
  return all;
}

// to += weight * matrix * from, draw by draw.
void add_product(std::vector<Series>& to, const Matrix& matrix, const std::vector<Series>& from, double weight) {
  simd::vectorised([&] {
    for (int a = 0; a < matrix.rows(); ++a) {
      for (int b = 0; b < matrix.columns(); ++b)
        simd::add_scaled(to[a].data(), from[b].data(), static_cast<float>(weight * matrix[a][b]), to[a].size());
    }
  });
}

// The Cholesky factor of the information plus half of the ridge.
Matrix root_with_half_ridge(Matrix information) {
  information.add_to_diagonal(OwnVotes::ridge / 2);
  return information * inverse_cholesky_factor(information).transposed();
}

}  // namespace

std::array<std::vector<Series>, 2> unshrinking_shifts(const Design& design, const std::vector<FittedEntry>& entries,
                                                      const Draws& draws, const std::array<Stratum, 2>& strata) {
  const std::size_t models = design.models.size();
  const auto shared_noise = standard_normals(models, draws.size(), 0);
  std::array<std::vector<Series>, 2> shifts;
  for (const int side : {0, 1}) {
    const Stratum& other = strata[1 - side];
    const OwnVotes own(design, entries, draws, strata[side]);
    for (const double departure : own.departure) shifts[side].emplace_back(draws.size(), static_cast<float>(departure));

    std::vector<bool> in_other(design.cells.size());
    for (const int cell : other.cells) in_other[cell] = true;
    const Matrix shared = own.information(in_other);
    in_other.flip();
    const Matrix apart = own.information(in_other);
    // The stream follows the stratum and not its side, so that swapping the two negates the result exactly.
    const auto own_noise = standard_normals(models, draws.size(), strata[side].cells < other.cells ? 1 : 2);
    add_product(shifts[side], own.covariance * root_with_half_ridge(shared), shared_noise, 1);
    add_product(shifts[side], own.covariance * root_with_half_ridge(apart), own_noise, 1);

    // As far as the stratum has votes, they replace the fit's own uncertainty.
    Matrix information = shared;
    add_scaled(information.values(), apart.values(), 1);
    add_product(shifts[side], own.covariance * information, own.fit_errors, -1);
    centre_shifts(design, shifts[side]);
  }
  return shifts;
}

}  // namespace hustings::rating
