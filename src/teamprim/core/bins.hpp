// How a histogram maps samples to bins. A functor that returns the bin's index works in their
// place. Samples outside the bins, and NaNs, are not counted.
#pragma once

#include <cstdint>
#include <type_traits>

#include <teamprim/core/accessors.hpp>
#include <teamprim/core/bit_math.hpp>
#include <teamprim/core/failure.hpp>
#include <teamprim/core/fitting.hpp>
#include <teamprim/core/two_words.hpp>

namespace teamprim {

/// Bins of equal width over [lo, hi). With integer bounds and samples the bin is exact, whatever
/// the width.
template <class Lo, class Hi = Lo>
struct EvenBins {
  TEAMPRIM_DETAIL_FN constexpr EvenBins(Lo low, Hi high) : lo(low), hi(high) {}
  Lo lo;
  Hi hi;
};

/// Bin i is [edges(i), edges(i + 1)). The edges rise, and there is one more of them than bins.
template <class View>
struct Edges {
  TEAMPRIM_DETAIL_FN explicit Edges(const View& rising) : edges(rising) {}
  View edges;
};

namespace detail {

inline constexpr int no_bin = -1;

// bin = offset * bins / range without a division: a shift if it can be, or else an estimate that is
// then made exact.
template <class Sample, class Lo, class Hi>
class IntegerBinner {
  // Mixed signs can span more than the widest of the three types.
  static constexpr bool narrow = sizeof(Sample) <= 4 && sizeof(Lo) <= 4 && sizeof(Hi) <= 4;
  using Wide = std::conditional_t<narrow, std::uint64_t, TwoWords>;

 public:
  TEAMPRIM_DETAIL_FN IntegerBinner(const EvenBins<Lo, Hi>& even, int bins)
      : even_(even), range_(static_cast<Wide>(even.hi) - static_cast<Wide>(even.lo)), bins_(bins) {
    const double width = static_cast<double>(range_) / bins;
    const int shift = static_cast<int>(detail::bit_cast<std::uint64_t>(width) >> 52) - 1023;
    const std::uint64_t even_range =
        shift >= 0 && shift < 32 ? static_cast<std::uint64_t>(bins) << shift : 0;
    if (even_range > 0 && even_range <= std::uint64_t{1} << 32 &&
        static_cast<Wide>(even_range) == range_) {
      shift_ = shift;
    } else {
      scale_ = 1 / width;
    }
  }

  TEAMPRIM_DETAIL_FN int operator()(Sample x) const {
    if (detail::number_less(x, even_.lo) || !detail::number_less(x, even_.hi)) return no_bin;
    const Wide offset = static_cast<Wide>(x) - static_cast<Wide>(even_.lo);
    if (shift_ >= 0) return static_cast<int>(static_cast<std::uint32_t>(offset) >> shift_);
    const int guess = static_cast<int>(lesser(static_cast<double>(offset) * scale_, bins_ - 1.0));
    const Wide scaled = offset * static_cast<std::uint32_t>(bins_);
    const Wide edge = range_ * static_cast<std::uint32_t>(guess);
    return scaled < edge ? guess - 1 : scaled - edge < range_ ? guess : guess + 1;
  }

 private:
  EvenBins<Lo, Hi> even_;
  Wide range_;
  int bins_;
  int shift_ = -1;
  double scale_ = 0;
};

// One of `sharers` threads checks its part of the edges. make_binner has checked their number.
template <class Exec, class Bins>
TEAMPRIM_DETAIL_FN void check_edges(const Bins& /*bins*/, std::int64_t /*rank*/,
                                    std::int64_t /*sharers*/) {}

template <class Exec, class View>
TEAMPRIM_DETAIL_FN void check_edges(const Edges<View>& given, std::int64_t rank,
                                    std::int64_t sharers) {
  const auto edges =
      input_window<Exec>(given.edges, 0, static_cast<int>(detail::length_of(given.edges)));
  TEAMPRIM_DETAIL_NO_UNROLL
  for (std::int64_t i = rank + 1; i < edges.size(); i += sharers) {
    const auto low = edges[static_cast<int>(i - 1)];
    const auto high = edges[static_cast<int>(i)];
    if (detail::is_less(high, low) || detail::is_nan(low) || detail::is_nan(high))
      fail("histogram", "the Edges must rise, but edge # is above edge #, or one of them is a NaN.",
           i - 1, i);
  }
}

// The float type in which EvenBins finds a bin.
template <class... Numbers>
using RealFor =
    std::conditional_t<(std::is_same_v<Numbers, long double> || ...), long double, double>;

template <class Real, class Number>
TEAMPRIM_DETAIL_FN Real as_real(const Number& x) {
  return static_cast<Real>(static_cast<Builtin<Number>>(x));
}

// x - from. An integer with more digits than Real goes in two parts, so that it is not rounded
// before the subtraction.
template <class Real, class Number>
TEAMPRIM_DETAIL_FN Real distance_from(Real from, const Number& x) {
  if constexpr (is_integral_v<Number> && sizeof(Number) >= sizeof(Real)) {
    const Number low = x & 0xfff;
    return (static_cast<Real>(x - low) - from) + static_cast<Real>(low);
  } else {
    return as_real<Real>(x) - from;
  }
}

template <class Lo, class Hi>
TEAMPRIM_DETAIL_FN bool has_finite_range(const EvenBins<Lo, Hi>& even) {
  using Real = RealFor<Lo, Hi>;
  return detail::is_less(as_real<Real>(even.hi) - as_real<Real>(even.lo),
                         KeyTraits<Real>::greatest());
}

// Each of these returns a functor from a sample to a bin in [0, bins), or to no_bin.
template <class Exec, class Sample, class Lo, class Hi>
TEAMPRIM_DETAIL_FN auto make_binner(const EvenBins<Lo, Hi>& even, int bins) {
  require(detail::number_less(even.lo, even.hi),
          "teamprim::histogram: EvenBins(lo, hi) needs lo < hi.");
  if constexpr (is_integral_v<Sample> && is_integral_v<Lo> && is_integral_v<Hi>) {
    return IntegerBinner<Sample, Lo, Hi>(even, bins);
  } else {
    using Real = RealFor<Sample, Lo, Hi>;
    const auto lo = as_real<Real>(even.lo);
    const auto hi = as_real<Real>(even.hi);
    require(has_finite_range(even),
            "teamprim::histogram: EvenBins(lo, hi) needs a finite hi - lo.");
    // Scaling by a power of two is exact, and keeps the product with `bins` finite.
    const Real scale = hi - lo > 0x1p900 ? 0x1p-64 : 1.0;
    // An estimate in the sample's own precision settles all samples but those within `doubt` of an
    // edge.
    using Quick = std::conditional_t<std::is_same_v<Sample, float>, float, Real>;
    // Within this range, 64-bit integers are exact as well.
    const bool in_range = hi - lo > 0x1p-60 && lo > -0x1p53 && hi < 0x1p53;
    const auto quick_lo = static_cast<Quick>(in_range ? lo : 0);
    const auto per_unit = static_cast<Quick>(in_range ? bins / (hi - lo) : 0);
    const Real lo_error = quick_lo < lo ? lo - quick_lo : quick_lo - lo;
    const Real error = bins * (sizeof(Quick) == 4 ? 0x1p-21 : 0x1p-48) + 2 * lo_error * per_unit;
    // From 0, with a width that is a power of two, the estimate is exact.
    const bool exact = sizeof(Quick) == 4 && lo == 0 && hi * per_unit == bins &&
                       detail::bit_cast<std::uint64_t>(static_cast<double>(per_unit)) << 12 == 0;
    const auto doubt = static_cast<Quick>(exact ? 0 : in_range ? lesser(Real{1}, error) : 1);
    return [=](const Sample& sample) {
      if (assumes_finite_math && detail::is_nan(sample)) return no_bin;
      if (const Quick place = (as_real<Quick>(sample) - quick_lo) * per_unit;
          place > 0 && place < static_cast<Quick>(bins)) {
        const int bin = static_cast<int>(place);
        const Quick within = place - static_cast<Quick>(bin);
        if (within >= doubt && within < 1 - doubt) return bin;
      }
      const auto x = static_cast<std::conditional_t<is_number_v<Sample>, Sample, Real>>(sample);
      if (detail::number_less(x, even.lo) || !detail::number_less(x, even.hi)) return no_bin;
      // Multiplying first puts a sample that lies on an edge into the bin that starts there.
      const Real place = detail::distance_from(lo, x) * (bins * scale) / ((hi - lo) * scale);
      return detail::is_less(place, static_cast<Real>(bins)) ? larger(static_cast<int>(place), 0)
                                                             : bins - 1;
    };
  }
}

template <class Exec, class Sample, class View>
TEAMPRIM_DETAIL_FN auto make_binner(const Edges<View>& given, int bins) {
  require(detail::length_of(given.edges) == bins + std::int64_t{1},
          "teamprim::histogram: Edges needs exactly one more edge than there are counts.");
  const auto edges = input_window<Exec>(given.edges, 0, bins + 1);
  return [=](const Sample& x) {
    if (detail::number_less(x, edges[0]) || !detail::number_less(x, edges[bins])) return no_bin;
    int low = 0;
    for (int high = bins; high - low > 1;) {
      const int middle = low + (high - low) / 2;
      (detail::number_less(x, edges[middle]) ? high : low) = middle;
    }
    return low;
  };
}

template <class Exec, class Sample, class F>
TEAMPRIM_DETAIL_FN auto make_binner(const F& f, int bins) {
  require_unary<F, Sample>();
  static_assert(
      is_integral_v<std::decay_t<std::invoke_result_t<const F&, const Sample&>>>,
      "teamprim: bins are EvenBins, Edges or a functor that returns a sample's bin as an integer.");
  return [&f, bins](const Sample& x) {
    if (detail::is_nan(x)) return no_bin;
    const auto bin = f(x);
    return detail::number_less(bin, 0) || !detail::number_less(bin, bins) ? no_bin
                                                                          : static_cast<int>(bin);
  };
}

}  // namespace detail
}  // namespace teamprim
