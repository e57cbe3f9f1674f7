#include "gpu/teamprim/tiles.hpp"

namespace perf::PERF_FILE {
namespace {

template <tp::Access Method>
struct LoadStore : TileBody<Word, tp::Load<Word, Method>, tp::Store<Word, Method>> {
  template <class Policy>
  KOKKOS_INLINE_FUNCTION static void run(const typename Policy::team_type& team,
                                         const Arrays<Exec>& data) {
    tp::store(team, data.out, tp::load(team, data.in));
  }
};

const Registration registration([] {
  const char* name = "tile/load_store";
  add_light_tiles<LoadStore<tp::Access::Auto>>(name, "auto");
  add_light_tiles<LoadStore<tp::Access::Direct>>(name, "direct");
  add_light_tiles<LoadStore<tp::Access::Striped>>(name, "striped");
  add_light_tiles<LoadStore<tp::Access::Vectorize>>(name, "vectorize");
  add_light_tiles<LoadStore<tp::Access::Transpose>>(name, "transpose");
  add_light_tiles<LoadStore<tp::Access::WarpTranspose>>(name, "warp_transpose");
  add_light_tiles<LoadStore<tp::Access::WarpTransposeTimesliced>>(name, "timesliced");
});

}  // namespace
}  // namespace perf::PERF_FILE
