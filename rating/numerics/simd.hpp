#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <numbers>
#include <type_traits>

// 32-byte vectors in the compiler's portable notation. Inside vectorised() they become AVX2 where the CPU has it;
// elsewhere they become SSE2 or NEON.
namespace hustings::rating::simd {

using Floats = float __attribute__((vector_size(32)));
using Doubles = double __attribute__((vector_size(32)));
using Ints = std::int32_t __attribute__((vector_size(32)));
using FloatBits = std::uint32_t __attribute__((vector_size(32)));
using DoubleBits = std::uint64_t __attribute__((vector_size(32)));

template <class Real>
using Vector = std::conditional_t<std::is_same_v<Real, float>, Floats, Doubles>;

template <class Real>
inline constexpr int lanes = 32 / sizeof(Real);

// For containers: a bare vector type is aligned only for the baseline instruction set.
template <class Real>
struct alignas(32) Aligned {
  Vector<Real> v{};
};

#if defined(__x86_64__)
template <class Work>
[[gnu::target("avx2,fma"), gnu::flatten]] auto with_avx2(const Work& work) {
  return work();
}
#endif

template <class Work>
[[gnu::flatten]] auto with_baseline(const Work& work) {
  return work();
}

// Runs `work`, and all that it calls inline, with the widest instructions that this CPU has.
template <class Work>
auto vectorised(const Work& work) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return with_avx2(work);
#endif
  return with_baseline(work);
}

template <class Real>
Vector<Real> load(const Real* from) {
  Vector<Real> v;
  std::memcpy(&v, from, sizeof v);
  return v;
}

template <class Real>
void store(Real* to, const Vector<Real>& v) {
  std::memcpy(to, &v, sizeof v);
}

inline float sum(const Floats& v) {
  const auto half = __builtin_shufflevector(v, v, 0, 1, 2, 3) + __builtin_shufflevector(v, v, 4, 5, 6, 7);
  const auto quarter = half + __builtin_shufflevector(half, half, 2, 3, 2, 3);
  return quarter[0] + quarter[1];
}

inline double sum(const Doubles& v) { return (v[0] + v[2]) + (v[1] + v[3]); }

inline Floats clamp(const Floats& x, float limit) {
  const Floats high = Floats{} + limit;
  const Floats capped = x < high ? x : high;
  return capped > -high ? capped : -high;
}

template <class Real>
struct Format {
  static constexpr bool single = std::is_same_v<Real, float>;
  using Word = std::conditional_t<single, std::uint32_t, std::uint64_t>;
  using Bits = std::conditional_t<single, FloatBits, DoubleBits>;
  static constexpr int fraction_bits = std::numeric_limits<Real>::digits - 1;
  static constexpr Word unit = Word{1} << fraction_bits;
  static constexpr int bias = std::numeric_limits<Real>::max_exponent - 1;
};

// The sum over k from First to Last of x^k / k!, divided by its first term.
template <class Real, int First, int Last>
Vector<Real> exp_series(const Vector<Real>& x) {
  if constexpr (First == Last) {
    return Vector<Real>{} + 1;
  } else {
    return 1 + x * (Real{1} / (First + 1)) * exp_series<Real, First + 1, Last>(x);
  }
}

// The sum over k from First to Last of x^(k - First) / (2k + 1).
template <class Real, int First, int Last>
Vector<Real> atanh_series(const Vector<Real>& x) {
  constexpr Real coefficient = Real{1} / (2 * First + 1);
  if constexpr (First == Last) {
    return Vector<Real>{} + coefficient;
  } else {
    return coefficient + x * atanh_series<Real, First + 1, Last>(x);
  }
}

// Good to a few units in the last place, as long as the result is a normal number.
template <class Real>
Vector<Real> exp(const Vector<Real>& x) {
  using F = Format<Real>;
  // Adding this leaves the nearest integer in the low bits.
  constexpr Real rounder = Real{1.5} * F::unit;
  constexpr Real ln2_high = 0.693359375;
  constexpr auto ln2_low = static_cast<Real>(-2.1219444005469058e-4);
  const Vector<Real> shifted = x * std::numbers::log2e_v<Real> + rounder;
  const Vector<Real> power = shifted - rounder;
  const Vector<Real> rest = x - power * ln2_high - power * ln2_low;
  const Vector<Real> series = exp_series < Real, 0, F::single ? 7 : 13 > (rest);
  return (Vector<Real>)((typename F::Bits)series + ((typename F::Bits)shifted << F::fraction_bits));
}

// For positive normal numbers: x = m 2^e with m near 1, and log m = 2 atanh((m - 1) / (m + 1)).
template <class Real>
Vector<Real> log(const Vector<Real>& x) {
  using F = Format<Real>;
  constexpr auto root_half = std::bit_cast<typename F::Word>(std::numbers::sqrt2_v<Real> / 2);
  constexpr auto one = std::bit_cast<typename F::Word>(Real{1});
  constexpr auto integer_base = static_cast<Real>(F::unit);
  const auto bits = (typename F::Bits)x + (one - root_half);
  const auto biased = (bits >> F::fraction_bits) | std::bit_cast<typename F::Word>(integer_base);
  const Vector<Real> exponent = (Vector<Real>)biased - (integer_base + F::bias);
  const auto m = (Vector<Real>)((bits & (F::unit - 1)) + root_half);
  const Vector<Real> s = (m - 1) / (m + 1);
  return exponent * std::numbers::ln2_v<Real> + (s + s) * atanh_series < Real, 0, F::single ? 4 : 9 > (s * s);
}

// to += weight * from
template <class Real>
void add_scaled(Real* to, const Real* from, Real weight, std::size_t size) {
  std::size_t i = 0;
  for (; i + lanes<Real> <= size; i += lanes<Real>) store(to + i, load(to + i) + weight * load(from + i));
  for (; i < size; ++i) to[i] += weight * from[i];
}

template <class Real>
Real dot(const Real* a, const Real* b, std::size_t size) {
  constexpr std::size_t width = lanes<Real>;
  Vector<Real> even{};
  Vector<Real> odd{};
  std::size_t i = 0;
  for (; i + 2 * width <= size; i += 2 * width) {
    even += load(a + i) * load(b + i);
    odd += load(a + i + width) * load(b + i + width);
  }
  Real total = sum(even + odd);
  for (; i < size; ++i) total += a[i] * b[i];
  return total;
}

}  // namespace hustings::rating::simd
