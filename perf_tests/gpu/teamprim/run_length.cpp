#include <teamprim/tile/run_length.hpp>

#include "gpu/teamprim/tiles.hpp"

namespace perf {
namespace {

struct Decode : WordBody<tp::Load<int>, tp::RunLength<Word>> {
  template <class Policy>
  KOKKOS_INLINE_FUNCTION static void run(const typename Policy::team_type& team, const Data& data) {
    const int first_run = team.member().league_rank() * runs_per_tile;
    const auto values = tp::load(team, data.in, first_run, int{runs_per_tile});
    const auto lengths = tp::load(team, data.in_ints, first_run, int{runs_per_tile});
    std::remove_const_t<decltype(values)> items;
    tp::run_length_decode(team, values, lengths, 0, items);
    tp::store(team, data.out, items);
  }
};

const Registration registration([] { add_light_tiles<Decode>("tile/run_length_decode"); });

}  // namespace
}  // namespace perf
