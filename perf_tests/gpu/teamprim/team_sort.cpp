#include <teamprim/team/sort.hpp>

#include "gpu/teamprim/rows.hpp"

namespace perf::PERF_FILE {
namespace {

template <RowPer Owner>
struct SortKeys : PlanBody<Owner, tp::Sort<Word>> {
  template <class Scope, class Member, class Data>
  KOKKOS_INLINE_FUNCTION static void run(const Scope& scope, const Member& /*member*/,
                                         const Data& data, int row) {
    tp::sort(scope, data.row_of(data.out, row));
  }
};

const Registration registration([] {
  add_rows<SortKeys<RowPer::team>>(
      "team/sort", "", {{32}, {64}, {96}, {128}, {256}, {4, 32}, {16, 8}, {TeamShape::automatic}});
  add_rows<SortKeys<RowPer::thread>>(
      "lanes/sort_128", "",
      {{32, 4}, {8, 8}, {16, 8}, {32, 8}, {8, 16}, {16, 16}, {4, 32}, {8, 32}});
});

}  // namespace
}  // namespace perf::PERF_FILE
