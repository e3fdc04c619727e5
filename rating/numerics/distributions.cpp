#include "rating/numerics/distributions.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hustings::rating {

double normal_quantile(double p) {
  if (p > 0.5) return -normal_quantile(1 - p);
  // Abramowitz and Stegun 26.2.22 is within 0.003, and one step of Halley's method cubes that.
  const double t = std::sqrt(-2 * std::log(p));
  const double x = (2.30753 + 0.27061 * t) / (1 + (0.99229 + 0.04481 * t) * t) - t;
  const double excess = std::erfc(-x / std::numbers::sqrt2) / 2 - p;
  const double newton = excess * std::sqrt(2 * std::numbers::pi) * std::exp(x * x / 2);
  return x - newton / (1 + x * newton / 2);
}

double chi_squared_tail(double x, double degrees) {
  if (x <= 0) return 1;
  const double a = degrees / 2;
  const double z = x / 2;
  int sign = 0;  // std::lgamma writes to a global, which threads would share.
  const double front = std::exp(a * std::log(z) - z - lgamma_r(a, &sign));
  if (z < a + 1) {
    // The series for the lower incomplete gamma function, Abramowitz and Stegun 6.5.29.
    double term = 1 / a;
    double series = term;
    for (int n = 1; term > series * 1e-16; ++n) series += term *= z / (a + n);
    return std::max(0.0, 1 - front * series);
  }
  // Legendre's continued fraction for the upper one, summed from a depth at which it has settled.
  double tail = 0;
  for (int n = 100 + static_cast<int>(4 * std::sqrt(a)); n > 0; --n) tail = n * (a - n) / (z - a + 2 * n + 1 + tail);
  return front / (z - a + 1 + tail);
}

}  // namespace hustings::rating
