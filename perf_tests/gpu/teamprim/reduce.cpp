#include <teamprim/tile/reduce.hpp>

#include "gpu/teamprim/tiles.hpp"

namespace perf::PERF_FILE {
namespace {

template <bool Repeated, tp::Access Method = tp::Access::Auto>
struct Sum : TileBody<Word, tp::Load<Word, Method>, tp::Reduce<Word>> {
  template <class Policy>
  KOKKOS_INLINE_FUNCTION static void run(const typename Policy::team_type& team,
                                         const Arrays<Exec>& data) {
    auto tile = tp::load(team, data.in);
    Word sum = tp::reduce(team, tile);
    for (int round = 1; Repeated && round < data.job.rounds; ++round) {
      tile.for_each([sum](int /*position*/, Word& item) { item ^= sum; });
      sum = tp::reduce(team, tile);
    }
    if (team.member().team_rank() == 0) data.out(team.member().league_rank()) = sum;
  }
};

const Registration registration([] {
  add_light_tiles<Sum<false>>("tile/reduce");
  add_tile<Sum<false, tp::Access::Vectorize>, 64, 32>("tile/reduce", "vec");
  add_tiles<Sum<true>>("tile/reduce_x32");
  add_tile<Sum<true, tp::Access::Vectorize>, 64, 32>("tile/reduce_x32", "vec");
  add_tile<Sum<true, tp::Access::Vectorize>, 32, 64>("tile/reduce_x32", "vec");
  add_tile<Sum<true>, 32, 64>("tile/reduce_x32");
});

}  // namespace
}  // namespace perf::PERF_FILE
