// Exact<T>, and reduce with ExactSum in every scope.

#include "floats/exact_cases.hpp"

namespace floats_test {
namespace {

TEAMPRIM_TEST_SUITE(ExactReduce, Backends);

template <class T>
void add_in_parts() {
  static_assert(std::is_trivially_copyable_v<tp::Exact<T>>);
  static_assert(sizeof(tp::Exact<T>) == (sizeof(T) == 8 ? 560 : 112));
  Random random(1);
  for (const SumCase& one : sum_cases<T>()) {
    const Floats<Host, T> items(one.among<T>(random.below(2) * 1600, random));
    tp::Exact<T> parts[3];
    for (int i = 0; i < items.size(); ++i) parts[random.below(3)] += items.floats()(i);
    // The first two join as under MPI_SUM.
    std::int64_t words[2][sizeof(tp::Exact<T>) / 8];
    std::memcpy(words, static_cast<const void*>(parts), sizeof(words));
    std::transform(std::begin(words[0]), std::end(words[0]), words[1], words[0], std::plus<>{});
    std::memcpy(static_cast<void*>(parts), words[0], sizeof(words[0]));
    ASSERT_EQ(all_bits_of((parts[2] += parts[0]).value()), one.as<T>());
  }
}

TEST(Exact, HasTheSameBitsUnderAnySplit) {
  add_in_parts<double>();
  add_in_parts<float>();
}

TEST(Exact, HoldsTwoToThe64OfTheGreatestNumber) {
  tp::Exact<float> up;
  tp::Exact<float> down;
  up += 0x1.fffffep127F;
  down += -0x1.fffffep127F;
  for (int doubling = 0; doubling < 64; ++doubling) {
    up += up;
    down += down;
  }
  EXPECT_EQ(all_bits_of(down.value()), Format<float>::infinity | Format<float>::sign);
  EXPECT_EQ(((up += 3) += down).value(), 3);
}

template <class Exec, class T>
void reduce_views() {
  Random random(2);
  const tp::Workspace<Exec> s;
  int turn = 0;
  for (const SumCase& one : sum_cases<T>(is_device<Exec> ? 3 : 1)) {
    const Floats<Exec, T> items(one.among<T>(++turn % 16 == 0 ? 9000 : turn % 3 * 70, random));
    const Floats<Exec, double> wide(1);
    const Floats<Exec, float> narrow(1);
    const Buffer<Exec, tp::Exact<double>> unrounded(1);
    const auto in = items.floats();
    ASSERT_EQ(all_bits_of(tp::reduce(s, in, tp::ExactSum{})), one.as<T>());
    if constexpr (sizeof(T) == 4) {
      tp::reduce(s, in, tp::ExactSum{}, wide.into());
      ASSERT_EQ(wide.to_host()[0], one.as_double);
    } else if (items.size() > 0) {
      // The first item as `init`.
      const auto rest = Kokkos::subview(in, std::make_pair(1, items.size()));
      T first;
      std::memcpy(&first, items.to_host().data(), sizeof(T));
      tp::reduce(s, rest, first, tp::ExactSum{}, narrow.into());
      tp::reduce(s, rest, first, tp::ExactSum{}, tp::into(Kokkos::subview(unrounded.view(), 0)));
      ASSERT_EQ(narrow.to_host()[0], one.as_float);
      ASSERT_EQ(all_bits_of(unrounded.to_host()[0].value()), one.as_double);
    }
  }
}

TYPED_TEST(ExactReduce, RoundsOnceToTheTypeOfInto) {
  reduce_views<TypeParam, double>();
  reduce_views<TypeParam, float>();
}

struct Square {
  double x;
  KOKKOS_FUNCTION double operator()(std::int64_t /*i*/) const { return x * x; }
};

// A product that was fused with its addition would not be the rounded one.
TYPED_TEST(ExactReduce, AddsRoundedProductsAndMoreThanTwoToThe32) {
  const double x = 0x1.6a09e667f3bccp15;
  const volatile double square = x * x;
  const auto sum_of = [&](std::int64_t n, double init) {
    return tp::reduce(TypeParam(), tp::generate(n, Square{x}), init, tp::ExactSum{});
  };
  EXPECT_EQ(bits_of(sum_of(1024, square * -1024)), 0U);
#if defined(TEAMPRIM_DETAIL_GPU_COMPILER) || (defined(NDEBUG) && !defined(__FAST_MATH__))
  if (is_device<TypeParam> && !is_real_gpu<TypeParam>()) return;
  EXPECT_EQ(sum_of((std::int64_t{1} << 32) + 1, square * -0x1p32), square);
#endif
}

// Full mantissas of one sign, whose exponents drift, and of which a few lie `depth` binades lower.
template <class T>
struct Drifting {
  static constexpr int period = 1 << 15;
  int start, drift, depth;

  KOKKOS_FUNCTION T operator()(std::int64_t i) const {
    using F = tp::detail::FloatFormat<T>;
    using Bits = typename F::Bits;
    const int at = static_cast<int>(i % period);
    const int field = start + at * drift / period - (at % 61 == 7 ? depth : 0);
    return F::from_bits(((static_cast<Bits>(field) + 1) << F::fraction_bits) - 1 - 2 * (at % 5));
  }
};

template <class Exec, class T>
void add_drifting(const Drifting<T>& items) {
  SCOPED_TRACE(testing::Message() << items.start << " " << items.drift << " " << items.depth);
  const int doublings = is_real_gpu<Exec>() ? 13 : 0;
  tp::Exact<T> expected;
  for (int i = 0; i < items.period; ++i) expected += items(i);
  for (int doubling = 0; doubling < doublings; ++doubling) expected += expected;
  const Buffer<Exec, tp::Exact<T>> sum(1);
  tp::reduce(Exec(), tp::generate(items.period << doublings, items), tp::ExactSum{},
             tp::into(Kokkos::subview(sum.view(), 0)));
  // Equal sums may differ in the carries that they have put off.
  const auto carried = [](const tp::Exact<T>& exact) {
    std::vector<std::int64_t> words(sizeof(exact) / 8);
    std::memcpy(words.data(), static_cast<const void*>(&exact), sizeof(exact));
    tp::detail::Superaccumulator<T>::carry(words.data());
    words.resize(tp::detail::Superaccumulator<T>::words);
    return words;
  };
  EXPECT_EQ(carried(sum.to_host()[0]), carried(expected));
}

// A GPU adds these in doubles for as long as that is exact.
TYPED_TEST(ExactReduce, KeepsEveryBitOfMillionsAtTheEndsOfItsWindows) {
  for (const int depth : {0, 15, 16}) add_drifting<TypeParam>(Drifting<float>{127, 0, depth});
  add_drifting<TypeParam>(Drifting<float>{1, 253, 1});
  for (const int depth : {87, 88, 89, 92, 93, 99, 100})
    add_drifting<TypeParam>(Drifting<double>{1023, depth < 99 ? 0 : 8, depth});
  for (const int drift : {-2000, 2000})
    add_drifting<TypeParam>(Drifting<double>{drift < 0 ? 2046 : 46, drift, 46});
}

// A row of `width` items for each tile, team or set of lanes.
template <class Exec, class T>
struct SumRows {
  static constexpr int width = 192;
  using Tiles = tp::TilePolicy<Exec, tp::Shape<96, 2>, tp::Load<T>, tp::Reduce<tp::Exact<T>>>;
  enum class Scope { tile, team, lanes };
  Kokkos::View<T*, typename Exec::memory_space> items, sums;
  Scope scope = Scope::tile;
  tp::Plan<Exec, tp::Reduce<tp::Exact<T>>> plan = {};

  KOKKOS_FUNCTION void operator()(const typename Tiles::member_type& member) const {
    const int number = scope == Scope::lanes
                           ? member.league_rank() * member.team_size() + member.team_rank()
                           : member.league_rank();
    if (number >= sums.extent_int(0)) return;
    const auto row =
        Kokkos::subview(items, Kokkos::make_pair(number * width + 1, (number + 1) * width));
    const T first = items(number * width);
    T sum;
    if (scope == Scope::tile) {
      const typename Tiles::team_type team(member);
      sum = tp::reduce(team, tp::load(team, row, 0, width - 1), first, tp::ExactSum{});
    } else {
      sum = scope == Scope::team ? tp::reduce(plan.team(member), row, first, tp::ExactSum{})
                                 : tp::reduce(plan.lanes(member), row, first, tp::ExactSum{});
    }
    const bool is_last = scope == Scope::lanes ? lane(member).rank == lane(member).count - 1
                                               : hardware_rank(member) == hardware_size(member) - 1;
    if (is_last) sums(number) = sum;
  }
};

template <class Exec, class T>
void reduce_rows() {
  using Kernel = SumRows<Exec, T>;
  using Tag = tp::Reduce<tp::Exact<T>>;
  Random random(3);
  vector<BitsOf<T>> bits, expected;
  for (const SumCase& one : sum_cases<T>(is_device<Exec> ? 2 : 1)) {
    const auto row = one.among<T>(random.below(80), random);
    bits.insert(bits.end(), row.begin(), row.end());
    expected.push_back(one.as<T>());
    bits.resize(expected.size() * Kernel::width);
  }
  const Floats<Exec, T> items(bits);
  const auto rows = static_cast<int>(expected.size());
  for (const auto scope : {Kernel::Scope::tile, Kernel::Scope::team, Kernel::Scope::lanes}) {
    const Floats<Exec, T> sums(expected.size());
    Kernel kernel{items.floats(), sums.floats(), scope};
    const int threads = is_device<Exec> ? 11 : std::min(2, Exec().concurrency());
    const bool on_lanes = scope == Kernel::Scope::lanes;
    Kokkos::TeamPolicy<Exec> policy(on_lanes ? rows / threads + 1 : rows, threads, 4);
    kernel.plan = on_lanes ? tp::reserve_lanes<Tag>(policy) : tp::reserve<Tag>(policy);
    if (scope == Kernel::Scope::tile) {
      launch(Kernel::Tiles::teams(Exec(), rows), kernel);
    } else {
      launch(policy, kernel);
    }
    EXPECT_TRUE(same_bits(sums.to_host(), expected)) << "in scope " << static_cast<int>(scope);
  }
}

TYPED_TEST(ExactReduce, OnTilesTeamsAndLanes) {
  reduce_rows<TypeParam, double>();
  reduce_rows<TypeParam, float>();
}

}  // namespace
}  // namespace floats_test
