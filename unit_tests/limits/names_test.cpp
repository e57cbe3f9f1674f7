// A program's own functions and the library's keep out of each other's way, whatever their names.

#include "slips/arrays.hpp"

// The namespace of an item, with templates named as the library's helpers are. None may be called,
// or make a call ambiguous.
namespace particles {

struct Atom {
  int id;
  KOKKOS_FUNCTION bool operator<(const Atom& other) const { return id < other.id; }
  KOKKOS_FUNCTION bool operator==(const Atom& other) const { return id == other.id; }
};

// clang-format off
template <class T> void swap_items(T& a, T& b) = delete;
template <class A, class B> void copy_bytes(A& to, const B& from) = delete;
template <class T> bool is_nan(const T& x) = delete;
template <class T> bool is_less(const T& a, const T& b) = delete;
template <class T> bool is_equal(const T& a, const T& b) = delete;
template <class T> int length_of(const T& x) = delete;
template <class A, class B> bool overlap(const A& a, const B& b) = delete;
template <class A, class B> void pairs_of(const A& a, const B& b) = delete;
template <class A, class B> void refill(A& a, B& b) = delete;
template <class N, class F> void generate(N n, const F& f) = delete;
template <class A, class B, class C> void insertion_sort(const A& a, const B& b, const C& c) = delete;
template <class A, class B, class N, class C> void merge_path(const A& a, const B& b, N n, const C& c) = delete;
// clang-format on

}  // namespace particles

namespace program {
namespace {

using namespace slips_test;
using particles::Atom;

TEAMPRIM_TEST_SUITE(Names, Backends);

TYPED_TEST(Names, AnItemsNamespaceMayUseTheLibrarys) {
  Arrays<TypeParam> a;
  const auto atoms = a.of(vector<Atom>{{3}, {1}, {3}, {2}});
  const auto out = a.template zeros<Atom>(4);
  tp::sort(TypeParam(), atoms);
  EXPECT_EQ(tp::unique_copy(TypeParam(), atoms, out), 3);
  EXPECT_EQ(items_of(out), (vector<Atom>{{1}, {2}, {3}, {0}}));
  EXPECT_EQ(tp::reduce(TypeParam(), atoms, Atom{9}, tp::Min{}).id, 1);
}

// clang-format off
template <class T, class S, class V> int partition(const S& /*s*/, const V& /*view*/, int /*parts*/) { return 1; }
template <class T, class S> int load(const S& /*s*/, const char* /*file*/) { return 2; }
template <class T, class S> int reserve(S& /*s*/, int /*count*/) { return 3; }
template <class S, class F> int generate(S /*s*/, const F& /*f*/) { return 4; }
template <class S, class T> int group_sum(const S& /*s*/, T /*x*/) { return 5; }
template <class A, class B> int refill(A& /*a*/, B& /*b*/) { return 6; }
template <class S> int length_of(const S& /*s*/) { return 7; }
template <class S, class V, class F> int find_if(const S& /*s*/, const V& /*view*/, const F& /*f*/) { return 8; }
template <class V> int flat(const V& /*view*/) { return 9; }
// clang-format on

TEST(OwnFunctions, KeepTheirUnqualifiedCallsOnTheLibrarysTypes) {
  tp::Workspace<Host> workspace;
  const Kokkos::View<int*, Kokkos::HostSpace> view;
  EXPECT_EQ(partition<double>(workspace, view, 2), 1);
  EXPECT_EQ(load<double>(workspace, "atoms"), 2);
  EXPECT_EQ(reserve<double>(workspace, 5), 3);
  EXPECT_EQ(generate(workspace, view), 4);
  using Team = tp::Plan<Host, tp::Scan<int>>::team_type;
  static_assert(std::is_same_v<decltype(group_sum(std::declval<const Team&>(), 1.0)), int>);
  tp::TilePolicy<Host, tp::Shape<2, 2>>::tile_type<int> tile;
  EXPECT_EQ(refill(tile, tile), 6);
  EXPECT_EQ(length_of(tp::iota(3)), 7);
  EXPECT_EQ(length_of(tp::flat(view)), 7);
  EXPECT_EQ(find_if(workspace, view, 0), 8);
  EXPECT_EQ(flat(tp::iota(3)), 9);
}

}  // namespace
}  // namespace program
