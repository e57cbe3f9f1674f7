// Correct calls, in which each macro of CMakeLists.txt puts one argument that cannot work. Nothing
// here runs.

#include <vector>

#include <Kokkos_DualView.hpp>
#include <Kokkos_DynamicView.hpp>

#include <teamprim/teamprim.hpp>

namespace arguments {

namespace tp = teamprim;
using Host = Kokkos::DefaultHostExecutionSpace;
template <class T>
using Array = Kokkos::View<T*, Kokkos::HostSpace>;

struct Bare {
  int number;
};

struct Copied {
  KOKKOS_FUNCTION Copied(const Copied& other) : number(other.number) {}
  int number;
};

struct NotConst {
  KOKKOS_FUNCTION int operator()(int a) { return a; }
  KOKKOS_FUNCTION int operator()(int a, int b) { return a < b ? 1 : 0; }
};

using Team = tp::Plan<Host, tp::Reduce<int>, tp::Select<int>, tp::Sort<Bare>>::team_type;
using Tiles = tp::TilePolicy<Host, tp::Shape<32, 2>, tp::Load<int>, tp::Scan<int>>;

struct Given {
  Host s;
  Array<int> ints;
  Array<Bare> bare;
  Array<Copied> copied;
  Kokkos::View<int**, Kokkos::HostSpace> table;
  Kokkos::DualView<int*> dual;
  Kokkos::Experimental::DynamicView<int*> chunked;
  std::vector<Array<int>> list;
};

void on_views(const Given& a, [[maybe_unused]] Kokkos::ValLocScalar<int, int>& least) {
#if defined(DUAL_VIEW)
  tp::sort(a.s, a.dual);
#elif defined(DYNAMIC_VIEW)
  tp::permute(a.s, a.ints, a.chunked);
#elif defined(LIST_OF_VIEWS)
  tp::permute(a.s, a.ints, a.list);
#elif defined(POINTER)
  tp::reduce(a.s, a.ints.data(), 0);
#elif defined(WHOLE_TABLE)
  tp::reduce(a.s, a.table, tp::Min{});
#elif defined(COPY_CONSTRUCTOR)
  tp::gather(a.s, a.ints, a.copied, a.copied);
#elif defined(BARE_REDUCER)
  tp::reduce(a.s, a.ints, Kokkos::Max<int>(least.val));
#elif defined(REDUCER_OF_OTHER_TYPE)
  tp::reduce(a.s, a.ints, tp::as_operator(Kokkos::MinLoc<int, int>(least)));
#elif defined(ORDER_NOT_CONST)
  tp::sort(a.s, a.ints, NotConst{});
#elif defined(GENERATOR_NOT_CONST)
  tp::reduce(a.s, tp::generate(5, NotConst{}));
#elif defined(KEYS_WITHOUT_EQUAL)
  (void)tp::unique_copy(a.s, a.bare, a.bare);
#elif defined(EXACT_INTEGERS)
  tp::reduce(a.s, a.ints, tp::ExactSum{});
#elif defined(EXACT_SCAN)
  tp::inclusive_scan(a.s, a.ints, a.ints, tp::ExactSum{});
#elif defined(ITEMS_WITHOUT_PLUS)
  tp::inclusive_scan(a.s, a.bare, a.bare);
#else
  tp::reduce(a.s, tp::flat(a.table), tp::as_operator(Kokkos::Max<int>(least.val)));
#endif
}

void on_rows(const Team& team, const Given& a) {
#if defined(OPERATOR_NOT_CONST)
  tp::reduce(team, a.ints, NotConst{});
#elif defined(PREDICATE_NOT_CONST)
  (void)tp::copy_if(team, a.ints, a.ints, NotConst{});
#elif defined(KEYS_WITHOUT_LESS)
  tp::sort(team, a.bare);
#else
  tp::reduce(team, a.ints);
#endif
}

void on_tiles(const Tiles::team_type& team, const Given& a, [[maybe_unused]] int& most) {
  auto tile = tp::load(team, a.ints);
#if defined(REDUCER_ON_TILE)
  tp::inclusive_scan(team, tile, Kokkos::Max<int>(most));
#else
  tp::inclusive_scan(team, tile);
#endif
}

}  // namespace arguments
