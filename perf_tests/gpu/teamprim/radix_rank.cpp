#include <teamprim/tile/radix_rank.hpp>

#include "gpu/teamprim/tiles.hpp"

namespace perf::PERF_FILE {
namespace {

template <int Bits, tp::Access Method>
struct Ranks : TileBody<Word, tp::Load<Word, Method>, tp::Store<int, Method>, tp::Sort<Word>> {
  template <class Policy>
  KOKKOS_INLINE_FUNCTION static void run(const typename Policy::team_type& team,
                                         const Arrays<Exec>& data) {
    const auto keys = tp::load(team, data.in);
    tp::store(team, data.out_ints, tp::radix_rank<Bits>(team, keys, int{first_rank_bit}));
  }
};

const Registration registration([] {
  add_tiles<Ranks<4, tp::Access::Auto>>("tile/radix_rank4", "auto");
  add_tile<Ranks<8, tp::Access::Auto>, 64, 32>("tile/radix_rank8", "auto");
  add_tiles<Ranks<8, tp::Access::WarpStriped>>("tile/radix_rank8", "warp_striped");
});

}  // namespace
}  // namespace perf::PERF_FILE
