#include <teamprim/tile/adjacent.hpp>
#include <teamprim/tile/transform.hpp>

#include "gpu/teamprim/tiles.hpp"

namespace perf::PERF_FILE {
namespace {

enum class Call {
  difference_left,
  difference_right,
  head_flags,
  tail_flags,
  shift_right,
  shift_left
};

struct Widen {
  KOKKOS_INLINE_FUNCTION Word operator()(bool flag) const { return flag ? 1 : 0; }
};

template <Call Which>
struct Neighbors : WordBody<tp::Adjacent<Word>> {
  template <class Policy>
  KOKKOS_INLINE_FUNCTION static void run(const typename Policy::team_type& team, const Data& data) {
    auto tile = tp::load(team, data.in);
    if constexpr (Which == Call::head_flags) {
      tp::store(team, data.out, tp::transform(team, tp::head_flags(team, tile), Widen{}));
    } else if constexpr (Which == Call::tail_flags) {
      tp::store(team, data.out, tp::transform(team, tp::tail_flags(team, tile), Widen{}));
    } else {
      if constexpr (Which == Call::difference_left) tp::adjacent_difference(team, tile);
      if constexpr (Which == Call::difference_right) tp::adjacent_difference_right(team, tile);
      if constexpr (Which == Call::shift_right) tp::shift_right(team, tile, Word{0});
      if constexpr (Which == Call::shift_left) tp::shift_left(team, tile, Word{0});
      tp::store(team, data.out, tile);
    }
  }
};

const Registration registration([] {
  add_light_tiles<Neighbors<Call::difference_left>>("tile/difference_left");
  add_light_tiles<Neighbors<Call::difference_right>>("tile/difference_right");
  add_light_tiles<Neighbors<Call::head_flags>>("tile/head_flags");
  add_light_tiles<Neighbors<Call::tail_flags>>("tile/tail_flags");
  add_light_tiles<Neighbors<Call::shift_right>>("tile/shift_right");
  add_light_tiles<Neighbors<Call::shift_left>>("tile/shift_left");
});

}  // namespace
}  // namespace perf::PERF_FILE
