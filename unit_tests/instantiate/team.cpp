// Instantiates the calls of the team and lanes scopes, but for those of sorts.cpp, for the default
// execution space. It is compiled and never run.

#include <teamprim/teamprim.hpp>

namespace instantiate {

namespace tp = teamprim;
using Exec = Kokkos::DefaultExecutionSpace;
using Member = Kokkos::TeamPolicy<Exec>::member_type;
using Ints = Kokkos::View<int*, Exec>;
using Doubles = Kokkos::View<double*, Kokkos::LayoutStride, Exec>;
using Plan = tp::Plan<Exec, tp::Reduce<int>, tp::Reduce<double>, tp::Scan<int>, tp::Scan<double>,
                      tp::Select<int>, tp::Histogram<int, 256>, tp::ByKey<int, double>,
                      tp::RunLength<int>, tp::Adjacent<int>, tp::Merge<int>>;

template <class Scope>
KOKKOS_INLINE_FUNCTION void in_both_scopes(const Scope& s, const Ints& a, const Ints& b,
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

void on_teams(const Plan& plan, const Ints& a, const Ints& b, const Ints& c, const Doubles& x,
              const Doubles& y) {
  Kokkos::parallel_for(
      Kokkos::TeamPolicy<Exec>(1, Kokkos::AUTO), KOKKOS_LAMBDA(const Member& member) {
        const auto team = plan.team(member);
        in_both_scopes(team, a, b, c, x);
      });
  Kokkos::parallel_for(
      Kokkos::TeamPolicy<Exec>(1, Kokkos::AUTO), KOKKOS_LAMBDA(const Member& member) {
        const auto team = plan.team(member);

        tp::histogram(team, a, b, tp::EvenBins(0, 1000));
        tp::histogram(team, x, b, tp::EvenBins(0.0, 1.0), a);
        (void)tp::reduce_by_key(team, a, x, b, y);
        (void)tp::reduce_by_key(team, a, x, b, y, tp::InOrder{tp::Sum{}});
        tp::inclusive_scan_by_key(team, a, x, y);
        (void)tp::run_length_encode(team, a, b, c);
        (void)tp::run_length_decode(team, b, c, a);
      });
  Kokkos::parallel_for(
      Kokkos::TeamPolicy<Exec>(1, Kokkos::AUTO), KOKKOS_LAMBDA(const Member& member) {
        const auto team = plan.team(member);
        tp::adjacent_difference(team, a, b);
        tp::merge(team, a, b, c);
        tp::lower_bound(team, a, b, c);
        tp::upper_bound(team, a, b, c);
        tp::segmented_reduce(team, x, y, a, 0);
        tp::segmented_inclusive_scan(team, x, y, a);
        tp::segmented_exclusive_scan(team, x, y, a, 0);
      });
}

// This leaves 32 registers, for the functions that report a failure too.
void under_a_tight_bound(const Plan& plan, const Ints& a, const Doubles& x) {
  Kokkos::parallel_for(
      Kokkos::TeamPolicy<Exec, Kokkos::LaunchBounds<512, tp::detail::gpu::resident_teams(
                                                             tp::detail::gpu::target_gpu, 512, 0)>>(
          1, 512),
      KOKKOS_LAMBDA(const Member& member) { tp::inclusive_scan(plan.team(member), a, x); });
}

void on_lanes(const Plan& plan, const Ints& a, const Ints& b, const Ints& c, const Doubles& x) {
  Kokkos::parallel_for(
      Kokkos::TeamPolicy<Exec>(1, Kokkos::AUTO, 8), KOKKOS_LAMBDA(const Member& member) {
        const auto lanes = plan.lanes(member);
        in_both_scopes(lanes, a, b, c, x);
      });
}

}  // namespace instantiate
