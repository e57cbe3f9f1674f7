// Kokkos::BinSort's interface, with its BinOps, on bin and permute. The items of a bin keep their
// order, and a workspace can stand wherever an instance does.
#pragma once

#include <Kokkos_Sort.hpp>
#include <cstdint>
#include <type_traits>

#include <teamprim/view/bin.hpp>
#include <teamprim/view/permute.hpp>
#include <teamprim/view/segmented_sort.hpp>

namespace teamprim {
namespace detail {

template <class Keys, class BinOp>
struct BinOfKey {
  Keys keys;
  BinOp bin_op;
  int first;
  int bins;
  CarriedSite site;

  TEAMPRIM_DETAIL_FN int operator()(Index64 i) const {
    const int key = first + static_cast<int>(i);
    const auto bin = static_cast<Index64>(bin_op.bin(keys, key));
    if (bin < 0 || bin >= bins)
      site.stop("$(#) has the bin #, which is not below bin_op.max_bins() or is negative.", key,
                bin);
    return static_cast<int>(bin);
  }
};

template <class Keys, class BinOp>
struct KeyOrder {
  Keys keys;
  BinOp bin_op;

  template <class Position>
  TEAMPRIM_DETAIL_FN bool operator()(const Position& a, const Position& b) const {
    auto left = static_cast<int>(a);  // Kokkos's BinOps take references that are not const
    auto right = static_cast<int>(b);
    return bin_op(keys, left, right);
  }
};

// Counts each bin, and makes the order one of positions among all keys.
template <class Size>
struct FinishBins {
  LongSpan<Size> offsets;
  LongSpan<int> counts;
  LongSpan<Size> shifted;
  int first;

  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const {
    if (i < counts.size()) counts[i] = static_cast<int>(offsets[i + 1] - offsets[i]);
    if (i < shifted.size()) shifted[i] = static_cast<Size>(shifted[i] + static_cast<Size>(first));
  }
};

// The first entry of an order that has not been made yet.
template <class Size>
inline constexpr auto no_order = static_cast<Size>(-1);

template <class Size>
struct StartBins {
  LongSpan<int> counts;
  LongSpan<Size> order;

  TEAMPRIM_DETAIL_FN void operator()(Index64 bin) const {
    counts[bin] = 0;
    if (bin == 0 && order.size() > 0) order[0] = no_order<Size>;
  }
};

template <class Size>
struct PositionInRange {
  const Size* order;
  int first;

  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 i) const {
    if (order[0] == no_order<Size>)
      fail("BinSort::sort", "there is no order yet; call create_permute_vector first.");
    return static_cast<Index64>(order[i]) - first;
  }
};

template <class View>
struct ItemOfView {
  using T = typename View::non_const_value_type;
  View view;
  TEAMPRIM_DETAIL_FN T operator()(Index64 i) const { return view(i); }
  TEAMPRIM_DETAIL_FN void operator()(Index64 i, const T& item) const { view(i) = item; }
};

template <class Values>
decltype(auto) as_array(const Values& values) {
  if constexpr (is_detected_v<IsDynamicView, Values>) {
    const ItemOfView<Values> item{values};
    return teamprim::accessor<typename Values::non_const_value_type>(
        static_cast<Index64>(values.extent(0)), item, item);
  } else {
    return values;
  }
}

}  // namespace detail

template <class KeyView, class BinOp, class Space = typename KeyView::device_type,
          class SizeType = typename KeyView::memory_space::size_type>
class BinSort {
 public:
  using exec_space = typename Space::execution_space;
  using bin_op_type = BinOp;
  using size_type = SizeType;
  using value_type = size_type;
  using offset_type = Kokkos::View<size_type*, Space>;
  using bin_count_type = Kokkos::View<const int*, Space>;
  using bin_count_atomic_type = Kokkos::View<int*, Space, Kokkos::MemoryTraits<Kokkos::Atomic>>;
  using const_key_view_type = typename KeyView::const_type;
  using const_rnd_key_view_type = const_key_view_type;
  using non_const_key_scalar = typename KeyView::non_const_value_type;
  using const_key_scalar = typename KeyView::const_value_type;

  /// For keys [begin, end), or all of them. With `sorts_bins`, the BinOp also orders each bin.
  template <class Scope, detail::ForViews<Scope> = 0>
  BinSort(const Scope& s, const_key_view_type keys, int begin, int end, BinOp op,
          bool sorts_bins = false)
      : bin_op(op), range_begin(begin), range_end(end), sort_within_bins(sorts_bins), keys_(keys) {
    const auto call = detail::view_call(s, "BinSort");
    require_range(call);
    const int bins = bin_op.max_bins();
    if (bins <= 0) call.refuse("bin_op.max_bins() is ", bins, ", and must be positive.");
    const auto on_instance = [&](const char* label) {
      return detail::allocation_on(call.space(), label);
    };
    all_offsets_ =
        offset_type(on_instance("teamprim::BinSort::bin_offsets"), std::size_t{1} + bins);
    bin_offsets = Kokkos::subview(all_offsets_, Kokkos::make_pair(0, bins));
    sort_order = offset_type(on_instance("teamprim::BinSort::sort_order"), end - begin);
    bin_count_atomic = Kokkos::View<int*, Space>(on_instance("teamprim::BinSort::bin_count"), bins);
    bin_count_const = bin_count_atomic;
    const detail::StartBins<size_type> start{counts(), {sort_order.data(), end - begin}};
    call.launch([&](auto& runner) { runner.each("start", bins, start); });
  }
  template <class Scope, detail::ForViews<Scope> = 0>
  BinSort(const Scope& s, const_key_view_type keys, BinOp op, bool sorts_bins = false)
      : BinSort(s, keys, 0, length_of_all(keys), op, sorts_bins) {}
  BinSort(const_key_view_type keys, int begin, int end, BinOp op, bool sorts_bins = false)
      : BinSort(exec_space(), keys, begin, end, op, sorts_bins) {
    exec_space().fence();
  }
  BinSort(const_key_view_type keys, BinOp op, bool sorts_bins = false)
      : BinSort(keys, 0, length_of_all(keys), op, sorts_bins) {}

  /// Bins the keys as they are now. A bin outside [0, max_bins()) aborts.
  template <class Scope, detail::ForViews<Scope> = 0>
  void create_permute_vector(const Scope& s) {
    using namespace detail;
    using Exec = typename Scope::execution_space;
    static_assert(can_access_v<Exec, typename Space::memory_space> &&
                      can_access_v<Exec, typename KeyView::memory_space>,
                  "teamprim: this BinSort lies in memory that the execution space cannot access.");
    const auto call = view_call(s, "BinSort");
    require_range(call);
    const auto order = call.output("sort_order", sort_order, range_end - range_begin);
    const auto offsets = call.output("bin_offsets", all_offsets_, counts().size() + 1);
    call.require_indices(order, range_end);
    call.launch([&](auto& runner) {
      const BinOfKey<const_key_view_type, BinOp> bin_of{
          keys_, bin_op, range_begin, static_cast<int>(counts().size()), runner.site("keys")};
      runner.briefly(
          [&] { group_by_bin(runner, detail::generated(order.size(), bin_of), offsets, order); });
      const auto shifted = order.sub(0, range_begin > 0 ? order.size() : 0);
      runner.each("counts", larger(counts().size(), shifted.size()),
                  FinishBins<size_type>{offsets, counts(), shifted, range_begin});
      if (!sort_within_bins) return;
      segmented_sort_view(
          runner, detail::pairs_of(order, NoValues{}),
          LongSegments<LongSpan<size_type>>{{offsets, order.size()}, runner.site("bin_offsets")},
          KeyOrder<const_key_view_type, BinOp>{keys_, bin_op});
    });
  }
  void create_permute_vector() {
    Kokkos::fence();
    create_permute_vector(exec_space());
    exec_space().fence();
  }

  /// Reorders items [begin, end) of an array, which are as many as the keys. As in Kokkos, an empty
  /// View is left alone.
  template <class Scope, class Values, class Begin, class End, detail::ForViews<Scope> = 0,
            std::enable_if_t<std::is_integral_v<Begin> && std::is_integral_v<End>, int> = 0>
  void sort(const Scope& s, const Values& values, Begin begin, End end) const {
    const auto first = static_cast<std::int64_t>(begin);
    const auto last = static_cast<std::int64_t>(end);
    if (is_empty(values)) return;
    if (first < 0 || last - first != range_end - range_begin) {
      detail::ViewArguments<void>("BinSort::sort")
          .refuse("the range [", first, ", ", last, ") of ", detail::Named("values", values),
                  " is not one of ", range_end - range_begin, " items, as that of the keys is.");
    }
    reorder(s, first, detail::as_array(values));
  }

  /// The same for the first items of any number of arrays, in the launches of one.
  template <class Scope, class... Values, detail::ForViews<Scope> = 0,
            std::enable_if_t<!(std::is_integral_v<Values> || ...), int> = 0>
  void sort(const Scope& s, const Values&... values) const {
    reorder(s, 0, detail::as_array(values)...);
  }

  /// Either of them on the default instance, between two fences.
  template <class Values, class... Rest,
            std::enable_if_t<!detail::is_view_scope_v<Values>, int> = 0>
  void sort(const Values& values, const Rest&... rest) const {
    Kokkos::fence();
    sort(exec_space(), values, rest...);
    exec_space().fence();
  }

  KOKKOS_FUNCTION offset_type get_permute_vector() const { return sort_order; }
  KOKKOS_FUNCTION offset_type get_bin_offsets() const { return bin_offsets; }
  KOKKOS_FUNCTION bin_count_type get_bin_count() const { return bin_count_const; }

  BinOp bin_op;
  offset_type bin_offsets;
  bin_count_atomic_type bin_count_atomic;
  bin_count_type bin_count_const;
  offset_type sort_order;
  int range_begin;
  int range_end;
  bool sort_within_bins;

 private:
  static int length_of_all(const const_key_view_type& keys) {
    if (keys.extent(0) > static_cast<std::size_t>(KeyTraits<int>::greatest())) {
      detail::ViewArguments<void>("BinSort").refuse(detail::Named("keys", keys), " has ",
                                                    keys.extent(0), " items, too many for an int.");
    }
    return static_cast<int>(keys.extent(0));
  }

  template <class Values>
  static bool is_empty([[maybe_unused]] const Values& values) {
    if constexpr (detail::is_view_v<Values>) {
      return values.extent(0) == 0;
    } else {
      return false;
    }
  }

  detail::LongSpan<int> counts() const {
    return {bin_count_atomic.data(), static_cast<detail::Index64>(bin_count_atomic.extent(0))};
  }

  template <class Call>
  void require_range(const Call& call) const {
    if (range_begin < 0 || range_end < range_begin ||
        static_cast<std::size_t>(range_end) > keys_.extent(0)) {
      call.refuse("the range [", range_begin, ", ", range_end, ") is not within the ",
                  keys_.extent(0), " items of ", detail::Named("keys", keys_), ".");
    }
  }

  template <class Scope, class... Arrays>
  void reorder(const Scope& s, std::int64_t first, const Arrays&... arrays) const {
    using namespace detail;
    (require_array<typename Scope::execution_space, Use::Write, Arrays>(), ...);
    const auto call = view_call(s, "BinSort::sort");
    const auto order = call.input("sort_order", sort_order, range_end - range_begin);
    ArrayInfos infos(call, "values", arrays...);
    infos.drop_empty();
    infos.require_writable(call, first, order.size(), order);
    detail::permute_from(
        call, detail::generated(order.size(), PositionInRange<size_type>{order.data, range_begin}),
        first, infos, arrays...);
  }

  const_key_view_type keys_;
  offset_type all_offsets_;
};

}  // namespace teamprim
