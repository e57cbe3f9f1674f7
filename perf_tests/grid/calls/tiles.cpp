// The tile scope: each team loads a tile, makes one call and stores the result. The peer has the
// same shape.

#include "grid/calls/entry.hpp"
#ifdef KOKKOS_ENABLE_CUDA
#include "grid/peers/cub_tiles.hpp"
#else
#include "grid/peers/standard_tiles.hpp"
#endif

namespace perf::grid {
namespace {

template <TileCall What, class T>
using TagOf =
    std::tuple_element_t<static_cast<int>(What),
                         std::tuple<tp::Reduce<T>, tp::Scan<T>, tp::Scan<T>, tp::Adjacent<T>,
                                    tp::Select<T>, tp::Sort<T>, tp::Sort<T, int>>>;

template <TileCall What, class T, Form F>
struct TileKernel {
  using Policy = tp::TilePolicy<Exec, tp::Shape<tile_threads, tile_items<T>>, tp::Load<T>,
                                tp::Store<T>, tp::Load<int>, tp::Store<int>, TagOf<What, T>>;
  TileJob<T> job;

  KOKKOS_FUNCTION void operator()(const typename Policy::member_type& member) const {
    const typename Policy::team_type team(member);
    auto tile = tp::load(team, Array<const T>(job.in, job.n));
    if constexpr (What == TileCall::reduce) {
      const T total =
          tp::reduce(team, tile, T{}, std::conditional_t<(sizeof(T) < 4), OwnSum, OurSum<F>>{});
      if (member.team_rank() == 0) job.out[member.league_rank()] = total;
      return;
    } else if constexpr (What == TileCall::inclusive_scan) {
      tp::inclusive_scan(team, tile, OurSum<F>{});
    } else if constexpr (What == TileCall::exclusive_scan) {
      tp::exclusive_scan(team, tile, T{}, OurSum<F>{});
    } else if constexpr (What == TileCall::adjacent_difference) {
      tp::adjacent_difference(team, tile, OwnMinus{});
    } else if constexpr (What == TileCall::keep_if) {
      tp::keep_if(team, tile, job.pred);
    } else if constexpr (What == TileCall::sort) {
      tp::sort(team, tile, OurLess<F>{});
    } else {
      auto values = tp::load(team, Array<const int>(job.values, job.n));
      tp::sort_by_key(team, tile, values, OurLess<F>{});
      tp::store(team, Array<int>(job.moved, job.n), values);
    }
    if constexpr (What != TileCall::reduce) tp::store(team, Array<T>(job.out, job.n), tile);
  }
};

template <TileCall What>
struct OnTiles {
  template <class T, Form F>
  static void set_up(Contest& c) {
    using Kernel = TileKernel<What, T, F>;
    constexpr bool pairs = What == TileCall::sort_by_key;
    const TileJob<T> job{c.n,
                         (What < TileCall::keep_if ? terms<T>(c) : items<T>(c)).data,
                         c.output<T>(c.n),
                         pairs ? input(c, c.n, Count{}).data : nullptr,
                         pairs ? c.output<int>(c.n) : nullptr,
                         lower_half<T>()};
    c.moves(c.n * sizeof(T) * (What == TileCall::reduce || What == TileCall::keep_if ? 1 : 2));
    c.ours({"teamprim",
            [=] { Kokkos::parallel_for(Kernel::Policy::over(Exec(), job.n), Kernel{job}); }});
    library::tiles<What, F == custom>(c, job);
  }
};

const Registration on_tiles([] {
  add<OnTiles<TileCall::reduce>, custom>("tile/reduce", {});
  add<OnTiles<TileCall::inclusive_scan>, custom>("tile/inclusive_scan", {});
  add<OnTiles<TileCall::exclusive_scan>>("tile/exclusive_scan", {});
  add<OnTiles<TileCall::adjacent_difference>>("tile/adjacent_difference", {});
  add<OnTiles<TileCall::keep_if>>("tile/keep_if", {with_data});
  add<OnTiles<TileCall::sort>, custom>("tile/sort", {with_data});
  add<OnTiles<TileCall::sort_by_key>>("tile/sort_by_key", {with_data});
});

}  // namespace
}  // namespace perf::grid
