// Our tile primitives. On the host only the tile's size matters, not its shape.

#include <teamprim/tile/load_store.hpp>
#include <teamprim/tile/reduce.hpp>
#include <teamprim/tile/scan.hpp>
#include <teamprim/tile/sort.hpp>

#include "host/exec.hpp"

namespace perf::PERF_FILE {
namespace {

namespace tp = teamprim;

// Calls body(team, data) for each tile.
template <class Tag, class Body>
void add_tile(const char* case_name, Body body) {
  using Policy = tp::TilePolicy<Exec, tp::Shape<128, 16>, tp::Load<Word>, tp::Store<Word>, Tag>;
  const auto run = [body](const Job& job) {
    const Arrays<Exec> data(job);
    Kokkos::parallel_for("perf::tile", Policy::over(Exec(), job.items),
                         [=](const typename Policy::member_type& member) {
                           body(typename Policy::team_type(member), data);
                         });
  };
  add({case_name, "teamprim", "", shape_name(128, 16), run});
}

const Registration registration([] {
  add_tile<tp::Scan<Word>>("tile/scan", [](const auto& team, const Arrays<Exec>& data) {
    auto tile = tp::load(team, data.in);
    tp::inclusive_scan(team, tile);
    tp::store(team, data.out, tile);
  });
  add_tile<tp::Reduce<Word>>("tile/reduce", [](const auto& team, const Arrays<Exec>& data) {
    data.out(team.member().league_rank()) = tp::reduce(team, tp::load(team, data.in));
  });
  add_tile<tp::Sort<Word>>("tile/sort", [](const auto& team, const Arrays<Exec>& data) {
    auto tile = tp::load(team, data.in);
    tp::sort(team, tile);
    tp::store(team, data.out, tile);
  });
});

}  // namespace
}  // namespace perf::PERF_FILE
