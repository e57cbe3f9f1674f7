#include <teamprim/team/sort.hpp>

#include "gpu/teamprim/rows.hpp"

namespace perf::PERF_FILE {
namespace {

template <RowPer Owner>
struct SortPairs : PlanBody<Owner, tp::Sort<Word, int>> {
  template <class Scope, class Member, class Data>
  KOKKOS_INLINE_FUNCTION static void run(const Scope& scope, const Member& /*member*/,
                                         const Data& data, int row) {
    tp::sort_by_key(scope, data.row_of(data.out, row), data.row_of(data.out_ints, row));
  }
};

const Registration registration([] {
  const char* name = "rows/pairs_60_to_99";
  add_rows<SortPairs<RowPer::thread>>(
      name, "lanes", {{16, 4}, {8, 8}, {16, 8}, {8, 16}, {16, 16}, {4, 32}, {8, 32}});
  add_rows<SortPairs<RowPer::team>>(name, "team", {{8}, {16}, {32}, {64}, {128}, {1, 32}});
});

}  // namespace
}  // namespace perf::PERF_FILE
