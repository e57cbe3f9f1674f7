// Reductions, scans and differences of a whole View.

#include "grid/calls/entry.hpp"

namespace perf::grid {
namespace {

template <class T, class In>
struct SumOf {
  In in;
  KOKKOS_FUNCTION void operator()(int i, T& sum) const { sum += in[i]; }
};

template <class T, class In>
struct ScanOf {
  using value_type = T;
  In in;
  T* out;
  KOKKOS_FUNCTION void operator()(int i, T& sum, bool last_pass) const {
    sum += in[i];
    if (last_pass) out[i] = sum;
  }
};

template <bool Exact>
struct Reduce {
  template <class T, Form F>
  static void set_up(Contest& c) {
    using Total = std::conditional_t<(sizeof(T) < 4), u32, T>;
    using Op = std::conditional_t<Exact, tp::ExactSum, OurSum<F>>;
    const auto in = terms<T, F>(c);
    Total* const total = c.result<Total>();
    c.moves(c.n * sizeof(T));
    ours(c, total,
         [=](auto& s, auto... into) { return tp::reduce(s, in.ours(), Total{}, Op{}, into...); });
    library::reduce(c, in.theirs(), TheirSum<Total, F>{}, total);
    if constexpr (is_number<T>) {
      const SumOf<Total, decltype(in.theirs())> sum{in.theirs()};
      const Scalar<Total> place(total);
      c.peer(
          {"Kokkos/parallel_reduce", [=] { Kokkos::parallel_reduce(Range(0, in.n), sum, place); }});
    }
  }
};

template <class In>
struct WithIndex {
  In in;
  KOKKOS_FUNCTION auto operator()(int i) const {
    return tp::Indexed<std::decay_t<decltype(in[i])>>{in[i], i};
  }
};

struct ArgMin {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const auto in = items<T, F>(c);
    int* const position = c.result<int>();
    const auto entries = tp::generate(c.n, WithIndex<decltype(in.theirs())>{in.theirs()});
    c.moves(c.n * sizeof(T));
    if (c.job.into) {
      // Only the index is compared, since the struct has padding.
      auto* const least = c.memory<tp::Indexed<T>>(1);
      const Scalar<tp::Indexed<T>> view(least);
      const Workspace s;
      c.ours({"teamprim", [=] { tp::reduce(s, entries, tp::ArgMin{}, tp::into(view)); },
              [s] { return s.bytes(); },
              [=] { Kokkos::deep_copy(Array<int>(position, 1), Array<int>(&least->index, 1)); }});
    } else {
      int* const returned = static_cast<int*>(c.returned());
      ours(c, [=](auto& s) { *returned = tp::reduce(s, entries, tp::ArgMin{}).index; });
    }
    library::arg_min(c, in.theirs(), position);
  }
};

struct InclusiveScan {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const auto in = terms<T, F>(c);
    const Array<T> out(c.output<T>(c.n), c.n);
    c.moves(2 * sizeof(T) * c.n);
    ours(c, [=](auto& s) { tp::inclusive_scan(s, in.ours(), out, OurSum<F>{}); });
    library::inclusive_scan(c, in.theirs(), out.data(), TheirSum<T, F>{});
    if constexpr (is_number<T> && sizeof(T) >= 4) {
      const ScanOf<T, decltype(in.theirs())> scan{in.theirs(), out.data()};
      c.peer({"Kokkos/parallel_scan", [=] { Kokkos::parallel_scan(Range(0, in.n), scan); }});
    }
  }
};

struct ExclusiveScan {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const auto in = terms<T, F>(c);
    const Array<T> out(c.output<T>(c.n), c.n);
    c.moves(2 * sizeof(T) * c.n);
    ours(c, [=](auto& s) { tp::exclusive_scan(s, in.ours(), out, T{}, OurSum<F>{}); });
    library::exclusive_scan(c, in.theirs(), c.n, out.data(), TheirSum<T, F>{});
  }
};

template <class T>
struct SmallCounts {
  int n;
  KOKKOS_FUNCTION T operator()(int i) const { return static_cast<T>(i < n ? mix(i) % 8 : 0); }
};

struct CountsToOffsets {
  template <class T, Form F>
  static void set_up(Contest& c) {
    using Offset = std::conditional_t<(sizeof(T) < 4), u32, T>;
    const auto counts = input<F>(c, c.n + 1, SmallCounts<T>{c.n});
    const Array<Offset> offsets(c.output<Offset>(c.n + 1), c.n + 1);
    const Scalar<Offset> total(c.memory<Offset>(1));
    c.moves((sizeof(T) + sizeof(Offset)) * c.n);
    ours(c, [=](auto& s) {
      tp::counts_to_offsets(s, counts.part(0, counts.n - 1), offsets, tp::into(total));
    });
    library::exclusive_scan(c, counts.theirs(), c.n + 1, offsets.data(), library::Sum{});
  }
};

struct Difference {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const auto in = terms<T, F>(c);
    const auto from = in.theirs();
    T* const to = c.output<T>(c.n);
    c.moves(2 * sizeof(T) * c.n);
    ours(c,
         [=](auto& s) { tp::adjacent_difference(s, in.ours(), Array<T>(to, in.n), OwnMinus{}); });
    library::adjacent_difference(c, from, to);
    plain(
        c, "loop", c.n,
        KOKKOS_LAMBDA(int i) { to[i] = i == 0 ? from[0] : OwnMinus{}(from[i], from[i - 1]); });
  }
};

// Only the item at `hit` is below the half.
template <class T>
struct OneLow {
  int hit;
  KOKKOS_FUNCTION T operator()(int i) const { return item_at<T>(i == hit ? 0 : ~(mix(i) >> 2)); }
};

struct FindIf {
  template <class T, Form F>
  static void set_up(Contest& c) {
    const int hit = Places{{Data::uniform, c.n, c.job.seed}, c.n}(0);
    const auto in = input<F>(c, c.n, OneLow<T>{hit});
    auto* const position = c.result<std::int64_t>();
    const auto pred = lower_half<T>();
    c.moves(hit * sizeof(T));
    ours(c, position,
         [=](auto& s, auto... into) { return tp::find_if(s, in.ours(), pred, into...); });
    library::find_if(c, in.theirs(), pred, position);
  }
};

const Registration streams([] {
  const Axes reduction{
      any_data, with_result, Size::none,
      on_gpu ? Thresholds{2 * gpu_tuning::reduce_least_items<Item, true>,
                          2 * gpu_tuning::reduce_least_items<Item, false>,
                          gpu_tuning::reduce_busy_teams * gpu_tuning::reduce_team_items}
             : Thresholds{}};
  add<Reduce<false>, strided, lazy, custom>("view/reduce", reduction);
  // A GPU hides the extra work behind its memory, so there the plain sum is the measure.
  add_if<on_gpu && std::is_floating_point_v<Item>, Reduce<true>, lazy>("view/reduce_exact",
                                                                       reduction);
  add_if<is_number<Item>, ArgMin, strided>("view/reduce_arg_min", {with_data, with_result});
  add<InclusiveScan, strided, lazy, custom>("view/inclusive_scan", {});
  add<ExclusiveScan, lazy>("view/exclusive_scan", {});
  add_if<std::is_integral_v<Item>, CountsToOffsets, lazy>("view/counts_to_offsets", {});
  add<Difference, strided, lazy>("view/adjacent_difference", {});
  add<FindIf, lazy>("view/find_if", {any_data, with_result});
});

}  // namespace
}  // namespace perf::grid
