#include "rating/matchmaking/belief.hpp"

#include <doctest/doctest.h>

using namespace hustings::rating;

TEST_CASE("pooling keeps a well-measured departure, and draws a thin one towards everyone") {
  const Beliefs everyone(4, {0, 0.001});
  const auto beliefs = pooled({{1, 0.01}, {-1, 0.01}, {1, 20}, {-1, 20}}, everyone);
  REQUIRE(beliefs);
  CHECK((*beliefs)[0].mean > 0.99);
  CHECK((*beliefs)[2].mean < 0.1);
  CHECK((*beliefs)[2].variance > 10 * (*beliefs)[0].variance);
}

TEST_CASE("a stratum does not differ by noise, or by a shift of every skill") {
  const Beliefs everyone{{1, 0.001}, {0, 0.001}, {-1, 0.001}};
  CHECK_FALSE(pooled({{1.1, 0.01}, {-0.1, 0.01}, {-1, 0.01}}, everyone));
  CHECK_FALSE(pooled({{6, 0.01}, {5, 0.01}, {4, 0.01}}, everyone));
  CHECK_FALSE(pooled(everyone, everyone));
}
