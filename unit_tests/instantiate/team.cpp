// Instantiates the calls of the team and lanes scopes, but for those of sorts.cpp, for the default
// execution space. It is compiled and never run.

#include <teamprim/teamprim.hpp>

namespace instantiate::team_calls {

namespace tp = teamprim;
using Exec = Kokkos::DefaultExecutionSpace;
using Member = Kokkos::TeamPolicy<Exec>::member_type;
using Ints = Kokkos::View<int*, Exec>;
using Doubles = Kokkos::View<double*, Kokkos::LayoutStride, Exec>;
using Plan =
    tp::Plan<Exec, tp::Reduce<int>, tp::Reduce<tp::Exact<double>>, tp::Histogram<double, 256>,
             tp::Reduce<double>, tp::Scan<int>, tp::Scan<double>, tp::Select<int>,
             tp::Histogram<int, 256>, tp::ByKey<int, double>, tp::RunLength<int>, tp::Adjacent<int>,
             tp::Merge<int, double>, tp::TopK<double, 16>>;

template <class Scope>
KOKKOS_FORCEINLINE_FUNCTION void streams(const Scope& s, const Ints& a, const Ints& b,
                                         const Ints& c, const Doubles& x) {
  const auto odd = [](int item) { return item % 2 != 0; };
  tp::inclusive_scan(s, a, b, tp::Max{}, tp::reduce(s, a));
  tp::exclusive_scan(s, a, x, tp::reduce(s, x, tp::Min{}));
  const int total = tp::reduce_value(s, tp::counts_to_offsets(s, a, b));
  const int kept = tp::copy_if(s, tp::iota(total),
                               tp::sink(total, [&](int at, int item) { b(at) = item; }), odd);
  c(0) = tp::inclusive_scan_value(s, kept).prefix + tp::exclusive_scan_value(s, kept, 0).total;
  c(1) =
      tp::partition_copy(s, a, b, c, odd) + tp::unique_copy(s, a, a) + tp::copy_flagged(s, a, b, a);
}

template <class Scope>
KOKKOS_FORCEINLINE_FUNCTION void runs(const Scope& s, const Ints& a, const Ints& b, const Ints& c,
                                      const Doubles& x, const Doubles& y) {
  tp::histogram(s, a, b, tp::EvenBins(0, 1000));
  tp::histogram(s, x, b, tp::EvenBins(0.0, 1.0), a);
  tp::histogram(s, a, y, tp::EvenBins(0.0, tp::reduce(s, x, tp::ExactSum{})), x);
  (void)tp::reduce_by_key(s, a, x, b, y);
  (void)tp::reduce_by_key(s, a, x, b, y, tp::InOrder{tp::Sum{}});
  tp::inclusive_scan_by_key(s, a, x, y);
  tp::exclusive_scan_by_key(s, a, x, y, 0);
  (void)tp::unique_by_key_copy(s, a, x, b, y);
  (void)tp::run_length_encode(s, a, b, c);
  (void)tp::run_length_decode(s, b, c, a);
}

template <class Scope>
KOKKOS_FORCEINLINE_FUNCTION void searches(const Scope& s, const Ints& a, const Ints& b,
                                          const Ints& c, const Doubles& x, const Doubles& y) {
  tp::adjacent_difference(s, a, b);
  tp::merge(s, a, b, c);
  tp::merge_by_key(s, a, x, b, x, c, y);
  tp::lower_bound(s, a, b, c);
  tp::upper_bound(s, a, b, c);
  c(0) = tp::find_if(s, a, [](int item) { return item < 0; });
  tp::top_k_copy(s, tp::generate(x.extent_int(0), [&](int i) { return x(i) * x(i); }), y, c);
  tp::segmented_reduce(s, x, y, a, 0);
  tp::segmented_inclusive_scan(s, x, y, a);
  tp::segmented_exclusive_scan(s, x, y, a, 0);
  tp::segmented_exclusive_scan(s, x, y, tp::segments(a, b), 0);
  tp::for_each_in_segments(s, a, [&](int at, int segment, int rank) { b(at) = segment + rank; });
}

// Each group of calls has a kernel of its own, so that a compiler reports its registers.
template <int Group, bool OnLanes>
struct Calls {
  Plan plan;
  Ints a, b, c;
  Doubles x, y;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(const Member& member) const {
    if constexpr (OnLanes) {
      call(plan.lanes(member));
    } else {
      call(plan.team(member));
    }
  }

  template <class Scope>
  KOKKOS_FORCEINLINE_FUNCTION void call(const Scope& s) const {
    if constexpr (Group == 0) streams(s, a, b, c, x);
    if constexpr (Group == 1) runs(s, a, b, c, x, y);
    if constexpr (Group == 2) searches(s, a, b, c, x, y);
  }
};

template <int... Groups>
void in_both_scopes() {
  using Teams = Kokkos::TeamPolicy<Exec>;
  (Kokkos::parallel_for(Teams(1, Kokkos::AUTO), Calls<Groups, false>{}), ...);
  (Kokkos::parallel_for(Teams(1, Kokkos::AUTO, 8), Calls<Groups, true>{}), ...);
}

template void in_both_scopes<0, 1, 2>();

// This leaves 32 registers, for the functions that report a failure too.
void under_a_tight_bound(const Plan& plan, const Ints& a, const Doubles& x) {
  Kokkos::parallel_for(
      Kokkos::TeamPolicy<Exec, Kokkos::LaunchBounds<512, tp::detail::gpu::resident_teams(
                                                             tp::detail::gpu::target_gpu, 512, 0)>>(
          1, 512),
      KOKKOS_LAMBDA(const Member& member) { tp::inclusive_scan(plan.team(member), a, x); });
}

}  // namespace instantiate::team_calls
