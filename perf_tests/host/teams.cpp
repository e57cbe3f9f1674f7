// Our team primitives, on teams of one thread.

#include <teamprim/team/adjacent.hpp>
#include <teamprim/team/reduce.hpp>
#include <teamprim/team/reserve.hpp>
#include <teamprim/team/scan.hpp>
#include <teamprim/team/select.hpp>
#include <teamprim/team/sort.hpp>

#include "host/exec.hpp"

namespace perf::PERF_FILE {
namespace {

namespace tp = teamprim;
using Data = Arrays<Exec>;

// Calls body(team, data, row) for each row.
template <class Tag, class Body>
void add_team(const char* case_name, Body body) {
  const auto run = [body](const Job& job) {
    const Data data(job);
    Kokkos::TeamPolicy<Exec> policy(job.rows, 1);
    const auto plan = tp::reserve<Tag>(policy, job.row_length);
    Kokkos::parallel_for("perf::rows", policy,
                         [=](const Kokkos::TeamPolicy<Exec>::member_type& member) {
                           body(plan.team(member), data, member.league_rank());
                         });
  };
  add({case_name, "teamprim", "team", "", run});
}

const Registration registration([] {
  for (const char* name : {"team/sort_128", "team/sort_2048"}) {
    add_team<tp::Sort<Word>>(name, [](const auto& team, const Data& data, int row) {
      tp::sort(team, data.row_of(data.out, row));
    });
  }
  for (const char* name : {"team/pairs_60_to_99", "team/pairs_2048"}) {
    add_team<tp::Sort<Word, int>>(name, [](const auto& team, const Data& data, int row) {
      tp::sort_by_key(team, data.row_of(data.out, row), data.row_of(data.out_ints, row));
    });
  }
  add_team<tp::Scan<Word>>("team/scan", [](const auto& team, const Data& data, int row) {
    tp::inclusive_scan(team, data.row_of(data.in, row), data.row_of(data.out, row));
  });
  add_team<tp::Reduce<Word>>("team/reduce", [](const auto& team, const Data& data, int row) {
    data.out(row) = tp::reduce(team, data.row_of(data.in, row));
  });
  add_team<tp::Select<Word>>("team/copy_if", [](const auto& team, const Data& data, int row) {
    (void)tp::copy_if(team, data.row_of(data.in, row), data.row_of(data.out, row), IsOdd{});
  });
  add_team<tp::Select<Word>>("team/unique_copy", [](const auto& team, const Data& data, int row) {
    (void)tp::unique_copy(team, data.row_of(data.in, row), data.row_of(data.out, row));
  });
  add_team<tp::Select<Word>>(
      "team/partition_copy", [](const auto& team, const Data& data, int row) {
        (void)tp::partition_copy(team, data.row_of(data.in, row), data.row_of(data.out, row),
                                 data.row_of(second_out(data.job), row), IsOdd{});
      });
  add_team<tp::Adjacent<Word>>("team/difference", [](const auto& team, const Data& data, int row) {
    tp::adjacent_difference(team, data.row_of(data.in, row), data.row_of(data.out, row));
  });
});

}  // namespace
}  // namespace perf::PERF_FILE
