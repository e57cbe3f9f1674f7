// Kokkos's nested loops, scans and reductions, and its team algorithms other than sorts.

#include <std_algorithms/Kokkos_AdjacentDifference.hpp>
#include <std_algorithms/Kokkos_CopyIf.hpp>

#include "gpu/kokkos/rows.hpp"

namespace perf::PERF_FILE {
namespace {

struct Copy : RowBody<> {
  KOKKOS_INLINE_FUNCTION static void run(const Member& member, const Data& data, int row) {
    const auto in = data.row_of(data.in, row);
    const auto out = data.row_of(data.out, row);
    Kokkos::parallel_for(range(member, in.extent_int(0)), [&](int i) { out(i) = in(i); });
  }
};

// Kokkos has no scan over a TeamVectorRange, so a team's scan has no use for lanes.
template <RowPer Owner, class In, class Out>
KOKKOS_INLINE_FUNCTION void scan(const Member& member, const In& in, const Out& out) {
  const auto step = [&](int i, Word& sum, bool last_pass) {
    sum += in(i);
    if (last_pass) out(i) = sum;
  };
  if constexpr (Owner == RowPer::team) {
    Kokkos::parallel_scan(Kokkos::TeamThreadRange(member, in.extent_int(0)), step);
  } else {
    Kokkos::parallel_scan(Kokkos::ThreadVectorRange(member, in.extent_int(0)), step);
  }
}

template <RowPer Owner>
struct Scan : RowBody<Owner> {
  KOKKOS_INLINE_FUNCTION static void run(const Member& member, const Arrays<Exec>& data, int row) {
    scan<Owner>(member, data.row_of(data.in, row), data.row_of(data.out, row));
  }
};

struct RepeatedScan : RowBody<RowPer::team, 1> {
  KOKKOS_INLINE_FUNCTION static void run(const Member& member, const Data& data, int row) {
    const auto kept = scratch<Word>(member, data.job.row_length);
    scan<owner>(member, data.row_of(data.in, row), kept);
    for (int round = 2; round < data.job.rounds; ++round) {
      barrier(member);
      scan<owner>(member, kept, kept);
    }
    barrier(member);
    scan<owner>(member, kept, data.row_of(data.out, row));
  }
};

template <RowPer Owner>
struct Sum : RowBody<Owner> {
  KOKKOS_INLINE_FUNCTION static void run(const Member& member, const Arrays<Exec>& data, int row) {
    const auto in = data.row_of(data.in, row);
    Word total = 0;
    Kokkos::parallel_reduce(
        RowBody<Owner>::range(member, in.extent_int(0)), [&](int i, Word& sum) { sum += in(i); },
        total);
    if (Owner == RowPer::thread || member.team_rank() == 0) {
      Kokkos::single(Kokkos::PerThread(member), [&] { data.out(row) = total; });
    }
  }
};

// Each thread comes back to the same items of `kept`, so they need no barrier.
struct RepeatedSum : RowBody<RowPer::team, 1> {
  KOKKOS_INLINE_FUNCTION static void run(const Member& member, const Data& data, int row) {
    const auto in = data.row_of(data.in, row);
    const auto kept = scratch<Word>(member, data.job.row_length);
    const auto items = range(member, data.job.row_length);
    Word total = 0;
    Kokkos::parallel_reduce(
        items, [&](int i, Word& sum) { sum += kept(i) = in(i); }, total);
    for (int round = 1; round < data.job.rounds; ++round) {
      const Word last = total;
      Kokkos::parallel_reduce(
          items, [&](int i, Word& sum) { sum += kept(i) ^= last; }, total);
    }
    Kokkos::single(Kokkos::PerTeam(member), [&] { data.out(row) = total; });
  }
};

struct CopyOdd : RowBody<> {
  KOKKOS_INLINE_FUNCTION static void run(const Member& member, const Data& data, int row) {
    Kokkos::Experimental::copy_if(member, data.row_of(data.in, row), data.row_of(data.out, row),
                                  IsOdd{});
  }
};

struct Difference : RowBody<> {
  KOKKOS_INLINE_FUNCTION static void run(const Member& member, const Data& data, int row) {
    Kokkos::Experimental::adjacent_difference(member, data.row_of(data.in, row),
                                              data.row_of(data.out, row));
  }
};

const Registration registration([] {
  const std::vector<TeamShape> threads{{32}, {64}, {128}, {256}, {512}, {TeamShape::automatic}};
  const std::vector<TeamShape> lanes{{2, 32}, {4, 32}, {8, 32}, {16, 8}};
  add_kokkos<Copy>("tile/load_store", "", threads);
  add_kokkos<Difference>("tile/difference_left", "", threads);
  add_kokkos<RepeatedScan>("tile/scan_x32", "", {{64}, {128}, {256}});
  add_kokkos<RepeatedSum>("tile/reduce_x32", "", {{32}, {64}, {128}});
  for (const char* name : {"tile/scan", "team/scan"})
    add_kokkos<Scan<RowPer::team>>(name, "", threads);
  for (const char* name : {"tile/keep_if", "team/copy_if"}) add_kokkos<CopyOdd>(name, "", threads);
  for (const char* name : {"tile/reduce", "team/reduce"}) {
    add_kokkos<Sum<RowPer::team>>(name, "", threads);
    add_kokkos<Sum<RowPer::team>>(name, "", lanes);
  }
  add_kokkos<Scan<RowPer::thread>>("team/scan", "", lanes);
  add_kokkos<Sum<RowPer::thread>>("team/reduce", "", lanes);
});

}  // namespace
}  // namespace perf::PERF_FILE
