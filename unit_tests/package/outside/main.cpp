// Sorts rows in a team kernel, and prints them.

#include <cstdio>
#include <teamprim/teamprim.hpp>

#ifdef WITH_SPARSE
#include <teamprim/sparse.hpp>
#endif

#ifdef FOUND_VERSION_MINOR
static_assert(TEAMPRIM_VERSION / 100 % 100 == FOUND_VERSION_MINOR);
#endif

using Table = Kokkos::View<int[2][3]>;

void sort_rows(const Table& table) {
  Kokkos::TeamPolicy<> policy(2, Kokkos::AUTO);
  const auto plan = teamprim::reserve<teamprim::Sort<int>>(policy, 3);
  Kokkos::parallel_for(
      "sort rows", policy, KOKKOS_LAMBDA(const Kokkos::TeamPolicy<>::member_type& member) {
        teamprim::sort(plan.team(member),
                       Kokkos::subview(table, member.league_rank(), Kokkos::ALL));
      });
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Table table("table");
  const auto on_host = Kokkos::create_mirror_view(table);
  for (int i = 0; i < 6; ++i) on_host(i / 3, i % 3) = (5 * i + 4) % 7;
  Kokkos::deep_copy(table, on_host);
  sort_rows(table);
  Kokkos::deep_copy(on_host, table);
  std::printf("Sorted rows:");
  for (int i = 0; i < 6; ++i) std::printf(" %d", on_host(i / 3, i % 3));
  std::printf("\n");
}
