#include <teamprim/tile/sort.hpp>
#include <teamprim/tile/top_k.hpp>
#include <teamprim/tile/transform.hpp>

#include "gpu/teamprim/tiles.hpp"

namespace perf::PERF_FILE {
namespace {

template <class Team, class Positions>
KOKKOS_INLINE_FUNCTION void write_top(const Team& team, const Arrays<Exec>& data,
                                      Positions& positions) {
  const int first = team.member().league_rank() * top_count;
  positions.for_each([&](int place, int position) {
    if (place < top_count) data.out_ints(first + place) = position;
  });
}

struct TopK : TileBody<Word, tp::Load<Word>, tp::TopK<Word>> {
  template <class Policy>
  KOKKOS_INLINE_FUNCTION static void run(const typename Policy::team_type& team, const Data& data) {
    auto keys = tp::load(team, data.in);
    auto positions = tp::top_k(team, keys, int{top_count});
    write_top(team, data, positions);
  }
};

struct FullSort : TileBody<Word, tp::Load<Word>, tp::Sort<Word, int>> {
  template <class Policy>
  KOKKOS_INLINE_FUNCTION static void run(const typename Policy::team_type& team, const Data& data) {
    auto keys = tp::load(team, data.in);
    auto positions = tp::make_tile(team, keys.size(), [](int position) { return position; });
    tp::sort_by_key(team, keys, positions);
    write_top(team, data, positions);
  }
};

const Registration registration([] {
  add_tiles<TopK>("tile/top32", "top_k");
  add_tiles<FullSort>("tile/top32", "full_sort");
});

}  // namespace
}  // namespace perf::PERF_FILE
