#include <teamprim/tile/run_length.hpp>

#include "gpu/teamprim/tiles.hpp"

namespace perf::PERF_FILE {
namespace {

template <tp::Access Method>
struct Decode : TileBody<Word, tp::Load<Word, Method>, tp::Load<int, Method>, tp::Store<Word>,
                         tp::RunLength<Word>> {
  template <class Policy>
  KOKKOS_INLINE_FUNCTION static void run(const typename Policy::team_type& team,
                                         const Arrays<Exec, Word>& data) {
    const int first_run = team.member().league_rank() * runs_per_tile;
    const auto values = tp::load(team, data.in, first_run, int{runs_per_tile});
    const auto lengths = tp::load(team, data.in_ints, first_run, int{runs_per_tile});
    typename Policy::template tile_type<Word, tp::Blocked> items;
    (void)tp::run_length_decode(team, values, lengths, 0, items);
    tp::store(team, data.out, items);
  }
};

const Registration registration([] {
  const char* name = "tile/run_length_decode";
  add_light_tiles<Decode<tp::Access::Auto>>(name, "auto");
  add_light_tiles<Decode<tp::Access::Striped>>(name, "striped");
});

}  // namespace
}  // namespace perf::PERF_FILE
