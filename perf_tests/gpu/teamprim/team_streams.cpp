#include <teamprim/team/reduce.hpp>
#include <teamprim/team/scan.hpp>
#include <teamprim/team/select.hpp>

#include "gpu/teamprim/rows.hpp"

namespace perf::PERF_FILE {
namespace {

struct Scan : PlanBody<RowPer::team, tp::Scan<Word>> {
  template <class Scope, class Member, class Data>
  KOKKOS_INLINE_FUNCTION static void run(const Scope& scope, const Member& /*member*/,
                                         const Data& data, int row) {
    tp::inclusive_scan(scope, data.row_of(data.in, row), data.row_of(data.out, row));
  }
};

struct Sum : PlanBody<RowPer::team, tp::Reduce<Word>> {
  template <class Scope, class Member, class Data>
  KOKKOS_INLINE_FUNCTION static void run(const Scope& scope, const Member& member, const Data& data,
                                         int row) {
    const Word sum = tp::reduce(scope, data.row_of(data.in, row));
    Kokkos::single(Kokkos::PerTeam(member), [&] { data.out(row) = sum; });
  }
};

struct CopyOdd : PlanBody<RowPer::team, tp::Select<Word>> {
  template <class Scope, class Member, class Data>
  KOKKOS_INLINE_FUNCTION static void run(const Scope& scope, const Member& /*member*/,
                                         const Data& data, int row) {
    (void)tp::copy_if(scope, data.row_of(data.in, row), data.row_of(data.out, row), IsOdd{});
  }
};

const Registration registration([] {
  const std::vector<TeamShape> shapes{
      {32}, {64}, {96}, {128}, {256}, {512}, {4, 32}, {16, 8}, {TeamShape::automatic}};
  add_rows<Scan>("team/scan", "", shapes);
  add_rows<Sum>("team/reduce", "", shapes);
  add_rows<CopyOdd>("team/copy_if", "", shapes);
});

}  // namespace
}  // namespace perf::PERF_FILE
