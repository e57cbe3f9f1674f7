#include <teamprim/tile/radix_rank.hpp>

#include "gpu/teamprim/tiles.hpp"

namespace perf {
namespace {

template <int Bits>
struct Ranks : TileBody<Word, tp::Load<Word>, tp::Store<int>, tp::Sort<Word>> {
  template <class Policy>
  KOKKOS_INLINE_FUNCTION static void run(const typename Policy::team_type& team, const Data& data) {
    const auto keys = tp::load(team, data.in);
    tp::store(team, data.out_ints, tp::radix_rank<Bits>(team, keys, int{first_rank_bit}));
  }
};

const Registration registration([] {
  add_tiles<Ranks<4>>("tile/radix_rank4");
  add_tiles<Ranks<8>>("tile/radix_rank8");
});

}  // namespace
}  // namespace perf
