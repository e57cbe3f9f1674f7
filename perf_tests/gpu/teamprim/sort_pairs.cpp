#include <teamprim/tile/sort.hpp>

#include "gpu/teamprim/tiles.hpp"

namespace perf::PERF_FILE {
namespace {

struct SortPairs : WordBody<tp::Load<int>, tp::Store<int>, tp::Sort<Word, int>> {
  template <class Policy>
  KOKKOS_INLINE_FUNCTION static void run(const typename Policy::team_type& team, const Data& data) {
    auto keys = tp::load(team, data.in);
    auto values = tp::load(team, data.in_ints);
    tp::sort_by_key(team, keys, values);
    tp::store(team, data.out, keys);
    tp::store(team, data.out_ints, values);
  }
};

const Registration registration([] {
  for (const char* name : {"tile/sort_pairs", "tile/sort_pairs_ties"}) add_tiles<SortPairs>(name);
});

}  // namespace
}  // namespace perf::PERF_FILE
