#include <teamprim/tile/select.hpp>

#include "gpu/teamprim/tiles.hpp"

namespace perf::PERF_FILE {
namespace {

struct KeepOdd : WordBody<tp::Select<Word>> {
  template <class Policy>
  KOKKOS_INLINE_FUNCTION static void run(const typename Policy::team_type& team, const Data& data) {
    auto tile = tp::load(team, data.in);
    tp::keep_if(team, tile, IsOdd{});
    tp::store(team, data.out, tile);
  }
};

const Registration registration([] { add_tiles<KeepOdd>("tile/keep_if"); });

}  // namespace
}  // namespace perf::PERF_FILE
