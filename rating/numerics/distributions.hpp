#pragma once

namespace hustings::rating {

// The x at which the standard normal distribution function is p, for 0 < p < 1.
double normal_quantile(double p);

// P(X > x) for X chi-squared with any positive degrees of freedom.
double chi_squared_tail(double x, double degrees);

}  // namespace hustings::rating
