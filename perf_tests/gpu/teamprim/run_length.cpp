#include <teamprim/tile/run_length.hpp>

#include "gpu/teamprim/tiles.hpp"

namespace perf {
namespace {

template <class... Tags>
struct Decode : WordBody<tp::Load<int>, tp::RunLength<Word>, Tags...> {
  template <class Policy>
  KOKKOS_INLINE_FUNCTION static void run(const typename Policy::team_type& team, const Arrays<Exec, Word>& data) {
    const int first_run = team.member().league_rank() * runs_per_tile;
    const auto values = tp::load(team, data.in, first_run, int{runs_per_tile});
    const auto lengths = tp::load(team, data.in_ints, first_run, int{runs_per_tile});
    std::remove_const_t<decltype(values)> items;
    tp::run_length_decode(team, values, lengths, 0, items);
    tp::store(team, data.out, items);
  }
};

const Registration registration([] {
  add_light_tiles<Decode<>>("tile/run_length_decode");
  add_tile<Decode<tp::MinBlocks<10>>, 128, 16>("tile/run_length_decode", "10_blocks");
});

}  // namespace
}  // namespace perf
