// Kokkos's own team code. Its nested sorts and team algorithms are absent before 4.2.

#include "host/exec.hpp"

#if KOKKOS_VERSION >= 40200
#include <Kokkos_NestedSort.hpp>
#include <std_algorithms/Kokkos_AdjacentDifference.hpp>
#include <std_algorithms/Kokkos_CopyIf.hpp>
#include <std_algorithms/Kokkos_PartitionCopy.hpp>
#include <std_algorithms/Kokkos_UniqueCopy.hpp>
#endif

namespace perf::PERF_FILE {
namespace {

using Member = Kokkos::TeamPolicy<Exec>::member_type;
using Data = Arrays<Exec>;

// Calls body(member, data, row) for each row.
template <class Body>
void add_kokkos(const char* case_name, const char* variant, Body body) {
  const auto run = [body](const Job& job) {
    const Data data(job);
    Kokkos::parallel_for("perf::kokkos", Kokkos::TeamPolicy<Exec>(job.rows, 1),
                         [=](const Member& member) { body(member, data, member.league_rank()); });
  };
  add({case_name, "Kokkos", variant, "", run});
}

const auto scan = [](const Member& member, const Data& data, int row) {
  const auto in = data.row_of(data.in, row);
  const auto out = data.row_of(data.out, row);
  Kokkos::parallel_scan(Kokkos::TeamThreadRange(member, in.extent_int(0)),
                        [&](int i, Word& sum, bool last_pass) {
                          sum += in(i);
                          if (last_pass) out(i) = sum;
                        });
};

const auto reduce = [](const Member& member, const Data& data, int row) {
  const auto in = data.row_of(data.in, row);
  Word total = 0;
  Kokkos::parallel_reduce(
      Kokkos::TeamThreadRange(member, in.extent_int(0)), [&](int i, Word& sum) { sum += in(i); },
      total);
  data.out(row) = total;
};

void add_algorithms() {
#if KOKKOS_VERSION >= 40200
  namespace algorithms = Kokkos::Experimental;
  for (const char* name : {"tile/sort", "team/sort_128", "team/sort_2048"}) {
    add_kokkos(name, "sort_team", [](const Member& member, const Data& data, int row) {
      algorithms::sort_team(member, data.row_of(data.out, row));
    });
  }
  for (const char* name : {"team/pairs_60_to_99", "team/pairs_2048"}) {
    add_kokkos(name, "sort_by_key_team", [](const Member& member, const Data& data, int row) {
      algorithms::sort_by_key_team(member, data.row_of(data.out, row),
                                   data.row_of(data.out_ints, row));
    });
  }
  add_kokkos("team/copy_if", "team", [](const Member& member, const Data& data, int row) {
    algorithms::copy_if(member, data.row_of(data.in, row), data.row_of(data.out, row), IsOdd{});
  });
  add_kokkos("team/unique_copy", "team", [](const Member& member, const Data& data, int row) {
    algorithms::unique_copy(member, data.row_of(data.in, row), data.row_of(data.out, row));
  });
  add_kokkos("team/partition_copy", "team", [](const Member& member, const Data& data, int row) {
    algorithms::partition_copy(member, data.row_of(data.in, row), data.row_of(data.out, row),
                               data.row_of(second_out(data.job), row), IsOdd{});
  });
  add_kokkos("team/difference", "team", [](const Member& member, const Data& data, int row) {
    algorithms::adjacent_difference(member, data.row_of(data.in, row), data.row_of(data.out, row));
  });
#endif
}

const Registration registration([] {
  for (const char* name : {"tile/scan", "team/scan"}) add_kokkos(name, "parallel_scan", scan);
  for (const char* name : {"tile/reduce", "team/reduce"})
    add_kokkos(name, "parallel_reduce", reduce);
  add_algorithms();
});

}  // namespace
}  // namespace perf::PERF_FILE
