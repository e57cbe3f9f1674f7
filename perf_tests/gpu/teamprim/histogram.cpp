#include <teamprim/tile/histogram.hpp>

#include "gpu/teamprim/tiles.hpp"

namespace perf::PERF_FILE {
namespace {

struct CountTopBytes : TileBody<Word, tp::Load<Word>, tp::Histogram<Word, histogram_bins>> {
  template <class Policy>
  KOKKOS_INLINE_FUNCTION static void run(const typename Policy::team_type& team, const Data& data) {
    const Array<Exec, Word> counts(data.job.out + team.member().league_rank() * histogram_bins,
                                   int{histogram_bins});
    tp::histogram(team, tp::load(team, data.in), counts, TopByte{});
  }
};

const Registration registration([] { add_light_tiles<CountTopBytes>("tile/histogram"); });

}  // namespace
}  // namespace perf::PERF_FILE
