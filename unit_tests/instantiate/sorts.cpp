// Instantiates the sorts of the team and lanes scopes for the default execution space, each in a
// kernel of its own, so that a compiler reports the registers of each. It is compiled and never
// run.

#include <teamprim/teamprim.hpp>

namespace instantiate::sorts {

namespace tp = teamprim;
using Exec = Kokkos::DefaultExecutionSpace;
using Teams = Kokkos::TeamPolicy<Exec>;

enum class Call { keys, pairs, argsort, top_k };

struct ByLastDigit {
  KOKKOS_FUNCTION bool operator()(int left, int right) const { return left % 10 < right % 10; }
};

template <Call Which, class Key, bool OnLanes>
struct SortRow {
  tp::Plan<Exec, tp::Sort<Key, int>, tp::TopK<Key>> plan;
  Kokkos::View<Key*, Exec> keys;
  Kokkos::View<int*, Exec> values;

  KOKKOS_FUNCTION void operator()(const Teams::member_type& member) const {
    if constexpr (OnLanes) {
      sort(plan.lanes(member));
    } else {
      sort(plan.team(member));
    }
  }

  template <class Scope>
  KOKKOS_INLINE_FUNCTION void sort(const Scope& s) const {
    if constexpr (Which == Call::keys) tp::sort(s, keys);
    if constexpr (Which == Call::pairs) tp::sort_by_key(s, keys, values);
    if constexpr (Which == Call::argsort) tp::argsort(s, keys, values, ByLastDigit{});
    if constexpr (Which == Call::top_k) tp::top_k(s, keys, values, tp::Greater{});
  }
};

template <Call Which, class Key>
void in_both_scopes() {
  Kokkos::parallel_for(Teams(1, Kokkos::AUTO), SortRow<Which, Key, false>{});
  Kokkos::parallel_for(Teams(1, Kokkos::AUTO, 8), SortRow<Which, Key, true>{});
}

template void in_both_scopes<Call::keys, int>();
template void in_both_scopes<Call::pairs, double>();
template void in_both_scopes<Call::argsort, int>();
template void in_both_scopes<Call::top_k, double>();

}  // namespace instantiate::sorts
