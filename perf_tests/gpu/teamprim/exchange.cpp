#include <teamprim/tile/exchange.hpp>

#include "gpu/teamprim/tiles.hpp"

namespace perf::PERF_FILE {
namespace {

template <class... Tags>
using StripedBody = TileBody<Word, tp::Load<Word, tp::Access::Striped>,
                             tp::Store<Word, tp::Access::Striped>, Tags...>;

template <bool ViaWarpStriped>
struct RoundTrip : StripedBody<tp::Exchange<Word>> {
  template <class Policy>
  KOKKOS_INLINE_FUNCTION static void run(const typename Policy::team_type& team, const Data& data) {
    auto blocked = tp::exchange<tp::Blocked>(team, tp::load(team, data.in));
    if constexpr (ViaWarpStriped) {
      blocked = tp::exchange<tp::Blocked>(team, tp::exchange<tp::WarpStriped>(team, blocked));
    }
    tp::store(team, data.out, tp::exchange<tp::Striped>(team, blocked));
  }
};

template <tp::Access Method>
struct Scatter : TileBody<Word, tp::Load<Word, Method>, tp::Load<int, Method>,
                          tp::Store<Word, Method>, tp::Exchange<Word>> {
  template <class Policy>
  KOKKOS_INLINE_FUNCTION static void run(const typename Policy::team_type& team,
                                         const Arrays<Exec>& data) {
    auto tile = tp::load(team, data.in);
    tp::scatter(team, tile, tp::load(team, data.in_ints));
    tp::store(team, data.out, tile);
  }
};

template <bool Rotate>
struct MoveRight : WordBody<tp::Exchange<Word>> {
  template <class Policy>
  KOKKOS_INLINE_FUNCTION static void run(const typename Policy::team_type& team, const Data& data) {
    auto tile = tp::load(team, data.in);
    if constexpr (Rotate) {
      tp::rotate(team, tile, int{shift_distance});
    } else {
      tp::shift(team, tile, int{shift_distance}, Word{0});
    }
    tp::store(team, data.out, tile);
  }
};

// A team may spread its 256 items in any way.
template <bool Rotate>
void add_moves(const char* name) {
  add_tile<MoveRight<Rotate>, 256, 1>(name);
  add_tile<MoveRight<Rotate>, 64, 4>(name);
}

const Registration registration([] {
  add_light_tiles<RoundTrip<false>>("tile/exchange");
  add_light_tiles<RoundTrip<true>>("tile/exchange_warp");
  add_light_tiles<Scatter<tp::Access::Auto>>("tile/scatter", "auto");
  add_tiles<Scatter<tp::Access::Striped>>("tile/scatter", "striped");
  add_moves<false>("tile/shift_256");
  add_moves<true>("tile/rotate_256");
});

}  // namespace
}  // namespace perf::PERF_FILE
