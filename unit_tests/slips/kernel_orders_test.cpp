// Sorts and merges inside a kernel, under orders that are not strict.

#include "slips/orders.hpp"

namespace slips_test {
namespace {

TEAMPRIM_TEST_SUITE(KernelOrdersDeathTest, Backends);

enum class RowCall { sort, sort_in_place, sort_on_lanes, argsort, argsort_to_sink, merge };

template <class Exec>
vector<int> ids_after(RowCall call, int count, Fault fault, int seed) {
  Random random(seed);
  Arrays<Exec> a;
  const FaultyOrder order = faulty_order(a, random, fault);
  const auto keys = a.of(distances(random, count, fault));
  const auto merged = a.template zeros<Distance>(count);
  const auto indices = a.of(vector(count, -1));
  const bool lanes = call == RowCall::sort_on_lanes;
  const int threads = lanes || count < 16 ? 1
                      : is_device<Exec>   ? 37
                                          : std::min(3, Exec().concurrency());
  Kokkos::TeamPolicy<Exec> policy(1, threads, lanes && is_device<Exec> ? 8 : 1);
  const std::size_t level1 =
      call == RowCall::sort_in_place || call == RowCall::argsort_to_sink ? 0 : tp::level1_limit;
  const auto plan =
      lanes ? tp::reserve_lanes<tp::Sort<Distance>, tp::Merge<Distance>>(policy, count, level1)
            : tp::reserve<tp::Sort<Distance>, tp::Merge<Distance>>(policy, count, level1);
  launch(
      policy, KOKKOS_LAMBDA(const typename Kokkos::TeamPolicy<Exec>::member_type& member) {
        if (lanes) return tp::sort(plan.lanes(member), keys, order);
        const auto team = plan.team(member);
        if (call < RowCall::argsort) tp::sort(team, keys, order);
        if (call == RowCall::argsort) tp::argsort(team, keys, indices, order);
        if (call == RowCall::argsort_to_sink)
          tp::argsort(team, keys, tp::sink(count, [&](int at, int index) { indices(at) = index; }),
                      order);
        if (call == RowCall::merge) {
          tp::merge(team, Kokkos::subview(keys, Kokkos::make_pair(0, count / 3)),
                    Kokkos::subview(keys, Kokkos::make_pair(count / 3, count)), merged, order);
        }
      });
  if (call == RowCall::argsort || call == RowCall::argsort_to_sink) return items_of(indices);
  return ids_of(items_of(call == RowCall::merge ? merged : keys));
}

TYPED_TEST(KernelOrdersDeathTest, Rows) {
  int seed = 0;
  for (int call = 0; call <= static_cast<int>(RowCall::merge); ++call) {
    for (const Fault fault : faults) {
      // Into a sink, the longer rows are selected from and sorted, where the shorter ones take
      // passes.
      const int count =
          (call == static_cast<int>(RowCall::argsort_to_sink) && seed % 2 == 0 ? 2500 : 150) +
          Random(seed).below(300);
      ++seed;
      SCOPED_TRACE("call " + std::to_string(call) + ", seed " + std::to_string(seed));
      expect_kept_or_stopped(count, [&] {
        return ids_after<TypeParam>(static_cast<RowCall>(call), count, fault, seed);
      });
    }
  }
}

// A GPU's team counts each key's place, and so does a thread of the host that is alone.
TYPED_TEST(KernelOrdersDeathTest, AFewKeys) {
  int seed = 0;
  for (const Fault fault : faults) {
    ++seed;
    expect_kept_or_stopped(12,
                           [&] { return ids_after<TypeParam>(RowCall::argsort, 12, fault, seed); });
    for (const RowCall call : {RowCall::sort, RowCall::argsort})
      expect_kept_or_stopped(45, [&] { return ids_after<TypeParam>(call, 45, fault, seed); });
  }
}

TYPED_TEST(KernelOrdersDeathTest, AStrictOrderOfTheUsersNeverStops) {
  for (int call = 0; call <= static_cast<int>(RowCall::argsort_to_sink); ++call) {
    Random random(call);
    random.item<unsigned>();  // as faulty_order draws
    random.of_any_size(3000);
    auto expected = distances(random, 333, Fault::none);
    std::stable_sort(expected.begin(), expected.end(), FaultyOrder{Fault::none, nullptr, 0});
    EXPECT_EQ(ids_after<TypeParam>(static_cast<RowCall>(call), 333, Fault::none, call),
              ids_of(expected))
        << call;
  }
}

// So wide that a tile of them is sorted in slices.
struct WideDistance : Distance {
  int64_t more[38];
};

enum class TileCall { sort, top_k, merge };

template <class Exec, class Key, class Shape, class... Tags>
vector<int> ids_after(TileCall call, Fault fault, int seed) {
  using Policy = tp::TilePolicy<Exec, Shape, tp::Load<Key>, tp::Store<Key>, tp::Sort<Key>, Tags...>;
  const int count = Policy::tile_size - 3;
  Random random(seed);
  Arrays<Exec> a;
  const FaultyOrder order = faulty_order(a, random, fault);
  const auto keys = a.of(distances<Key>(random, count, fault));
  launch(
      Policy::teams(Exec(), 1), KOKKOS_LAMBDA(const typename Policy::member_type& member) {
        const typename Policy::team_type team(member);
        auto tile = tp::load(team, keys, 0, call == TileCall::merge ? count / 2 : count);
        if (call == TileCall::sort) tp::sort(team, tile, order);
        if constexpr (sizeof...(Tags) > 0) {
          if (call == TileCall::top_k) tp::top_k(team, tile, 4, order);
          auto rest = tp::load(team, keys, count / 2, count - count / 2);
          if (call == TileCall::merge) tp::merge(team, tile, rest, order);
        }
        tp::store(team, keys, tile);
      });
  auto ids = ids_of(items_of(keys));
  if (call == TileCall::top_k) ids.resize(4);
  return ids;
}

TYPED_TEST(KernelOrdersDeathTest, Tiles) {
  int seed = 0;
  for (const Fault fault : faults) {
    SCOPED_TRACE("fault " + std::to_string(static_cast<int>(fault)));
    for (const TileCall call : {TileCall::sort, TileCall::top_k, TileCall::merge}) {
      ++seed;
      expect_kept_or_stopped(72 * 5 - 3, [&] {
        return ids_after<TypeParam, Distance, tp::Shape<72, 5>, tp::TopK<Distance>,
                         tp::Merge<Distance>>(call, fault, seed);
      });
    }
    expect_kept_or_stopped(72 * 2 - 3, [&] {
      return ids_after<TypeParam, WideDistance, tp::Shape<72, 2>>(TileCall::sort, fault, seed);
    });
  }
}

}  // namespace
}  // namespace slips_test
