// Exact sums. A thread adds its items to a floating-point expansion of three doubles, by
// error-free additions (Knuth's TwoSum). What those cannot hold goes to the group's
// superaccumulator, and so do they at the end.
//
// Invariant: an expansion only gets numbers so far from overflow and underflow that every error is
// a normal double, which flush to zero leaves alone. All others go straight to the
// superaccumulator.
#pragma once

#include <teamprim/backend/common/exact.hpp>
#include <teamprim/backend/gpu/scan.hpp>

namespace teamprim::detail::gpu {

// sum += x, and returns the rounding error.
TEAMPRIM_DETAIL_FN double two_sum(double& sum, double x) {
  const double old = sum;
  sum = add_rounded(old, x);
  const double taken = add_rounded(sum, -old);
  return add_rounded(add_rounded(old, -add_rounded(sum, -taken)), add_rounded(x, -taken));
}

// a + b, or if that is inexact, the neighbour whose last bit is set. A later rounding to fewer bits
// then sees that it was.
TEAMPRIM_DETAIL_FN double sum_rounded_to_odd(double a, double b) {
  const double error = two_sum(a, b);
  auto bits = detail::bit_cast<std::uint64_t>(a);
  if (error != 0 && (bits & 1) == 0) bits = (error < 0) == (a < 0) ? bits + 1 : bits - 1;
  return detail::bit_cast<double>(bits);
}

struct Expansion {
  double parts[3] = {};

  // Calls spill(number) for what it cannot hold.
  template <class Float, class Spill>
  TEAMPRIM_DETAIL_FN void add(Float x, const Spill& spill) {
    using F = FloatFormat<Float>;
    constexpr unsigned margin = sizeof(Float) == 8 ? 128 : 1;
    const auto bits = detail::opaque(detail::bit_cast<typename F::Bits>(x));
    const auto field = static_cast<unsigned>(bits >> F::fraction_bits) & F::special_field;
    double rest = 0;
    if (field - margin <= F::special_field - 2 * margin) {
      rest = absorb<Float>(static_cast<double>(x));
    } else if constexpr (sizeof(Float) == 4) {
      rest = detail::widened_exactly(x);
    } else {
      rest = x;
    }
    if (detail::opaque(detail::bit_cast<std::uint64_t>(rest)) << 1 != 0) spill(rest);
  }

  // Returns what is left of a safe number. Floats seldom reach the third part.
  template <class Float = double>
  TEAMPRIM_DETAIL_FN double absorb(double x) {
    x = two_sum(parts[1], two_sum(parts[0], x));
    return sizeof(Float) == 4 && x == 0 ? x : two_sum(parts[2], x);
  }

  // Boldo and Melquiond's correctly rounded sum of three numbers, by rounding to odd.
  template <class To>
  TEAMPRIM_DETAIL_FN To rounded() const {
    double high = parts[1];
    const double lowest = two_sum(high, parts[2]);
    const double low = sum_rounded_to_odd(two_sum(high, parts[0]), lowest);
    const Unpacked sum =
        detail::unpacked(sizeof(To) == 8 ? add_rounded(high, low) : sum_rounded_to_odd(high, low));
    return sum.magnitude == 0
               ? FloatFormat<To>::from_bits(0)
               : detail::rounded_to<To>(sum.negative, sum.magnitude, sum.exponent, false);
  }
};

// each(add) calls add(item) for this thread's items. A warp joins its expansions first, so that its
// lanes do not wait for each other's atomics.
template <class T, class G, class Each>
TEAMPRIM_DETAIL_FN void add_each_exactly(const G& g, std::int64_t* sum, const Each& each) {
  Expansion own;
  const auto spill = [&](double x) { add_to_shared<T>(g, sum, x); };
  each([&](auto x) { own.add(x, spill); });
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int distance = 1; distance < g.lanes(); distance *= 2) {
    const Expansion other = g.from_above(own, distance);
    if ((g.lane() & (2 * distance - 1)) == 0 && g.lane() + distance < g.lanes()) {
      each_slot<3>([&](int i) {
        if (const double rest = own.absorb(other.parts[i]); rest != 0) spill(rest);
      });
    }
  }
  if (g.lane() == 0) each_slot<3>([&](int i) { add_to_shared<T>(g, sum, own.parts[i]); });
}

template <class In>
inline constexpr int term_chunk = is_span_v<In> ? widest_access / size_v<ItemOf<In>> : 1;

// This thread's share of the items from `first` on, and zeros past their end.
template <int Rounds, class G, class In>
TEAMPRIM_DETAIL_FN auto load_terms(const G& g, const In& in, int first) {
  constexpr int chunk = term_chunk<In>;
  Items<ItemOf<In>, chunk * Rounds> x{};
  each_slot<Rounds>([&](int round) {
    if (const int at = first + (round * g.size() + g.rank()) * chunk; at < in.size())
      load_chunk<chunk, void>(in, at, in.size(), x, round * chunk);
  });
  return x;
}

template <class T, class G, class In>
TEAMPRIM_DETAIL_FN void add_row_exactly(const G& g, std::int64_t* sum, const In& in) {
  constexpr int terms = term_chunk<In> * tuning::exact_rounds;
  add_each_exactly<T>(g, sum, [&](const auto& add) {
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int first = 0; first + g.rank() * term_chunk<In> < in.size(); first += g.size() * terms) {
      const auto x = load_terms<tuning::exact_rounds>(g, in, first);
      each_slot<terms>([&](int i) { add(x[i]); });
    }
  });
}

template <class T, class Arrangement, class G, class Item, int I>
TEAMPRIM_DETAIL_FN void add_items_exactly(const G& g, std::int64_t* sum, const Items<Item, I>& x,
                                          int count) {
  add_each_exactly<T>(g, sum, [&](const auto& add) {
    each_item<Arrangement, I>(g, count, [&](int i, int /*at*/) { add(x[i]); });
  });
}

// The superaccumulator lies in slow memory, so it is the second try.
template <class To, class T, class G, class In, class Start>
TEAMPRIM_DETAIL_FN To short_exact_sum(const G& /*g*/, const In& in, Start start) {
  if constexpr (!is_exact_v<To>) {
    Expansion sum;
    bool holds = true;
    const auto spill = [&](double /*x*/) { holds = false; };
    sum.add(start, spill);
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int i = 0; i < in.size(); ++i) sum.add(in[i], spill);
    if (holds) return sum.rounded<To>();
  }
  return exact_sum_alone<To, T>(in, start);
}

}  // namespace teamprim::detail::gpu
