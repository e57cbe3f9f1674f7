#include <teamprim/team/sort.hpp>
#include <teamprim/team/top_k.hpp>

#include "gpu/teamprim/rows.hpp"

namespace perf::PERF_FILE {
namespace {

struct TopK : PlanBody<RowPer::team, tp::TopK<Word>> {
  template <class Scope, class Member, class Data>
  KOKKOS_INLINE_FUNCTION static void run(const Scope& scope, const Member& /*member*/,
                                         const Data& data, int row) {
    const auto top =
        Kokkos::subview(data.out_ints, Kokkos::make_pair(row * top_count, (row + 1) * top_count));
    tp::top_k(scope, data.row_of(data.in, row), top);
  }
};

// The work buffer holds a copy of the keys, and their positions.
struct FullSort : PlanBody<RowPer::team, tp::Sort<Word, int>> {
  template <class Scope, class Member, class Data>
  KOKKOS_INLINE_FUNCTION static void run(const Scope& scope, const Member& member, const Data& data,
                                         int row) {
    const int first = data.job.row_begin(row);
    const Array<Exec, Word> keys(data.job.work + first, data.job.row_size(row));
    const Array<Exec, int> positions(data.job.work_ints() + first, data.job.row_size(row));
    tp::sort_by_key(scope, keys, positions);
    Kokkos::parallel_for(Kokkos::TeamVectorRange(member, int{top_count}),
                         [&](int i) { data.out_ints(row * top_count + i) = positions(i); });
  }
};

const Registration registration([] {
  const std::vector<TeamShape> shapes{{32}, {64}, {128}, {256}, {4, 32}};
  add_rows<TopK>("team/top32", "top_k", shapes);
  add_rows<FullSort>("team/top32", "full_sort", shapes);
});

}  // namespace
}  // namespace perf::PERF_FILE
