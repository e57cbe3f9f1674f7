#include <teamprim/tile/scan.hpp>

#include "gpu/teamprim/tiles.hpp"

namespace perf::PERF_FILE {
namespace {

template <tp::Access Method, bool Repeated>
struct Scan : TileBody<Word, tp::Load<Word, Method>, tp::Store<Word, Method>, tp::Scan<Word>> {
  template <class Policy>
  KOKKOS_INLINE_FUNCTION static void run(const typename Policy::team_type& team,
                                         const Arrays<Exec>& data) {
    auto tile = tp::load(team, data.in);
    tp::inclusive_scan(team, tile);
    for (int round = 1; Repeated && round < data.job.rounds; ++round)
      tp::inclusive_scan(team, tile);
    tp::store(team, data.out, tile);
  }
};

template <tp::Access Method>
void add_repeated(const char* variant) {
  add_tiles<Scan<Method, true>>("tile/scan_x32", variant);
  add_tile<Scan<Method, true>, 32, 64>("tile/scan_x32", variant);
}

const Registration registration([] {
  add_light_tiles<Scan<tp::Access::Auto, false>>("tile/scan", "auto");
  add_repeated<tp::Access::Auto>("auto");
  add_repeated<tp::Access::WarpTranspose>("wt");
});

}  // namespace
}  // namespace perf::PERF_FILE
