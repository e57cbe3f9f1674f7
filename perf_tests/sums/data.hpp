// The inputs of the cases of repeatable and exact sums, for any execution space.

#pragma once

#include <cmath>

#include "harness/views.hpp"

namespace perf::sums {

template <class Space>
using Count = Kokkos::RangePolicy<Space, Kokkos::IndexType<int>>;

// Positive numbers whose exponents are spread evenly over some binades.
template <class Space, class T>
struct Spread {
  Spread(int count, int binades) : items("items", count) { fill(binades); }

  void fill(int binades) const {
    const auto all = items;
    Kokkos::parallel_for(
        "perf::spread", Count<Space>(0, all.extent_int(0)), KOKKOS_LAMBDA(int i) {
          const Word random = scramble(static_cast<Word>(i) + 1);
          const double fraction = 1 + random * 0x1p-32 + scramble(random) * 0x1p-64;
          const int exponent = static_cast<int>(scramble(random + 1) % binades) - binades / 2;
          all(i) = static_cast<T>(::ldexp(fraction, exponent - (binades > 80 ? 16 : 0)));
        });
  }

  // A plain sum is not the exact one, so the sides are compared by their leading digits.
  void digest(const Job& job) const {
    const auto sum = result;
    Kokkos::parallel_for(
        "perf::digest_sum", Count<Space>(0, 1), KOKKOS_LAMBDA(int) {
          job.out[0] = static_cast<Word>(4096 + ::log2(static_cast<double>(sum())) * 64);
        });
  }

  Kokkos::View<T*, Space> items;
  Kokkos::View<T, Space> result{"result"};
};

struct SpreadCase {
  const char* name;
  int bytes, binades;
  double target;
};
inline constexpr SpreadCase spread_cases[] = {
    {"sums/exact_double_1", 8, 1, 0.95},   {"sums/exact_double_80", 8, 80, 0.95},
    {"sums/exact_double_all", 8, 2000, 0}, {"sums/exact_float_1", 4, 1, 0.95},
    {"sums/exact_float_80", 4, 80, 0.95},  {"sums/exact_float_all", 4, 220, 0}};

// Whole numbers, whose sums are the same in any order, for entries that lie up to `reach` from the
// sorted ones.
template <class Space>
struct Scattered {
  Scattered(int count, int entries, int reach)
      : indices("indices", count), values("values", count), out("out", entries) {
    fill(reach);
  }

  void fill(int reach) const {
    const Scattered own = *this;
    Kokkos::parallel_for(
        "perf::scattered", Count<Space>(0, values.extent_int(0)), KOKKOS_LAMBDA(int i) {
          const Word random = scramble(static_cast<Word>(i) + 1);
          const std::size_t entries = own.out.extent(0);
          own.indices(i) = static_cast<int>(
              (i * entries / own.values.extent(0) + random % (reach + std::size_t{1})) % entries);
          own.values(i) = scramble(random) % 1000;
        });
  }

  void clear() const { Kokkos::deep_copy(Space(), out, 0); }

  void digest(const Job& job) const {
    const auto sums = out;
    Kokkos::parallel_for(
        "perf::digest_entries", Count<Space>(0, out.extent_int(0)),
        KOKKOS_LAMBDA(int i) { job.out[i] = mixed(0, sums(i)); });
  }

  Kokkos::View<int*, Space> indices;
  Kokkos::View<double*, Space> values, out;
};

struct ScatterCase {
  const char* name;
  int reach;
};
inline constexpr int items_per_entry = 16;
inline constexpr ScatterCase scatter_cases[] = {{"sums/scatter_add_sorted", 0},
                                                {"sums/scatter_add_nearly_sorted", 100},
                                                {"sums/scatter_add_random", 1 << 30}};

}  // namespace perf::sums
