// What the reference's examples take for granted. docs/reference/README.md describes it.

#pragma once

#include <teamprim/teamprim.hpp>

#include "docs/arrays.hpp"

namespace reference {

namespace tp = teamprim;
using Exec = Kokkos::DefaultExecutionSpace;
using Ints = Kokkos::View<int*>;
using Member = Kokkos::TeamPolicy<>::member_type;
using Tiles = tp::TilePolicy<Exec, tp::Shape<32, 2>, tp::Load<int>, tp::Store<int>, tp::Select<int>,
                             tp::Adjacent<int>, tp::Exchange<int>, tp::Sort<int>>;
using Rows = tp::Plan<Exec, tp::Reduce<int>, tp::Scan<int>>;

inline Ints ints(const std::vector<int>& items) { return docs::view_of(items); }
inline Ints zeros(int count) { return Ints("zeros", count); }

template <int N>
KOKKOS_FUNCTION auto tile_of(const Tiles::team_type& team, const int (&items)[N]) {
  return tp::make_tile(team, N, [&](int at) { return items[at]; });
}

template <class A, class B>
KOKKOS_FUNCTION void expect(const A& value, const B& expected) {
  if (value != static_cast<A>(expected)) Kokkos::abort("An example of the reference is wrong.");
}

template <class T, class Geometry, class Arrangement, int N>
KOKKOS_FUNCTION void expect(const tp::Tile<T, Geometry, Arrangement>& tile,
                            const int (&expected)[N]) {
  expect(tile.size(), N);
  tile.for_each([&](int at, const T& item) { expect(item, expected[at]); });
}

template <class... Traits>
void expect(const Kokkos::View<Traits...>& view,
            const std::vector<typename Kokkos::View<Traits...>::value_type>& expected) {
  EXPECT_EQ(docs::items_of(view), expected);
}

template <class Example>
void run_on_tile() {
  const Ints out = zeros(8);
  Kokkos::parallel_for(
      Tiles::teams(Exec(), 1), KOKKOS_LAMBDA(const Tiles::member_type& member) {
        Example::run(Tiles::team_type(member), out);
      });
  Kokkos::fence();
}

template <class Example>
void run_on_team() {
  Kokkos::TeamPolicy<> policy(1, Kokkos::AUTO);
  policy.set_scratch_size(0, Kokkos::PerTeam(tp::ScratchArray<int>::bytes(8)));
  const Rows plan = tp::reserve<tp::Reduce<int>, tp::Scan<int>>(policy);
  Kokkos::parallel_for(
      policy, KOKKOS_LAMBDA(const Member& member) { Example::run(plan.team(member), member); });
  Kokkos::fence();
}

}  // namespace reference

// nvcc allows no KOKKOS_LAMBDA in a test's own body.
#define REFERENCE_EXAMPLE(Name)                     \
  void example_##Name(const Exec& exec);            \
  TEST(Reference, Name) { example_##Name(Exec()); } \
  void example_##Name([[maybe_unused]] const Exec& exec)

#define REFERENCE_TILE_EXAMPLE(Name)                                                    \
  struct OnTile##Name {                                                                 \
    KOKKOS_FUNCTION static void run(const Tiles::team_type& team, const Ints& out);     \
  };                                                                                    \
  TEST(ReferenceOnTiles, Name) { run_on_tile<OnTile##Name>(); }                         \
  KOKKOS_FUNCTION void OnTile##Name::run([[maybe_unused]] const Tiles::team_type& team, \
                                         [[maybe_unused]] const Ints& out)

#define REFERENCE_TEAM_EXAMPLE(Name)                                                 \
  struct OnTeam##Name {                                                              \
    KOKKOS_FUNCTION static void run(const Rows::team_type& s, const Member& member); \
  };                                                                                 \
  TEST(ReferenceOnTeams, Name) { run_on_team<OnTeam##Name>(); }                      \
  KOKKOS_FUNCTION void OnTeam##Name::run([[maybe_unused]] const Rows::team_type& s,  \
                                         const Member& member)
