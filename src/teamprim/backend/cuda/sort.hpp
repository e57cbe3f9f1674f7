// Chooses the sort for a blocked tile, and sorts rows in runs of one register load.
#pragma once

#include <teamprim/backend/common/sort.hpp>
#include <teamprim/backend/cuda/load_store.hpp>
#include <teamprim/backend/cuda/prefix_sort.hpp>

namespace teamprim::detail::cuda {

template <class Key, int I, class Order>
inline constexpr bool uses_network_v = has_code_v<Key, Order>&& I <= tuning::network_max_items;

// Sorts the keys, and tells where each came from.
template <class G, class Key, int I, class Order>
TEAMPRIM_DETAIL_FN void argsort_items(const G& g, Items<Key, I>& keys, Items<int, I>& origins, int count,
                                      const Order& order) {
  if constexpr (uses_network_v<Key, I, Order>) {
    prefix_sort(g, keys, origins, count, order);
  } else {
    each_slot<I>([&](int i) { origins[i] = g.rank() * I + i; });
    comparison_sort(g, keys, origins, count, order);
  }
}

template <class G, class Key, class Value, int I, class Order>
TEAMPRIM_DETAIL_FN void sort_items(const G& g, Items<Key, I>& keys, [[maybe_unused]] Items<Value, I>& values, int count,
                                   const Order& order) {
  constexpr bool network = uses_network_v<Key, I, Order>;
  if constexpr (network && code_is_key_v<Key, Order> && sizeof(Key) <= 4 && !has_value_v<Value>) {
    Items<unsigned, I> words;
    each_slot<I>([&](int i) { words[i] = ~0U; });
    each_item<Blocked, I>(g, count, [&](int i, int /*at*/) { words[i] = code_of(keys[i], order); });
    sort_words(g, words, ceil_div(count, I));
    each_item<Blocked, I>(g, count, [&](int i, int /*at*/) { keys[i] = key_of<Key, Order>(words[i]); });
  } else if constexpr (!network && G::template holds<Key, I> && sizeof(Value) <= sizeof(int)) {
    merge_sort(g, keys, values, count, order);
  } else {
    Items<int, I> origins;
    argsort_items(g, keys, origins, count, order);
    if constexpr (has_value_v<Value>) route(g, values, count, BlockOf{g.rank()}, [&](int i) { return origins[i]; });
  }
}

// Values wider than one access move a word at a time, so that they need neither many registers nor much scratch.
template <class Value>
using ValueUnit = std::conditional_t<sizeof(Value) <= widest_access, Value, typename WordTraits<Value>::load_word>;

// The scratch per item of a run that is sorted in registers.
template <class Key, class Value>
inline constexpr int run_item_bytes_v = larger(larger(size_v<Key>, size_v<int>), size_v<ValueUnit<Value>>);

template <class G, class Values, int I>
TEAMPRIM_DETAIL_FN void permute_values(const G& g, const Values& values, const Items<int, I>& origins) {
  using Value = typename Values::value_type;
  using Unit = ValueUnit<Value>;
  if constexpr (std::is_same_v<Unit, Value>) {
    Items<Value, I> x;
    load_direct<Striped>(g, values, x);
    route(g, x, values.size(), own_positions<Striped, I>(g), [&](int i) { return origins[i]; });
    store_items<Access::Transpose, Blocked>(g, values, x);
  } else {
    constexpr int words = WordTraits<Value>::load_words;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int word = 0; word < words; ++word) {
      Unit* const first = reinterpret_cast<Unit*>(values.data) + word;
      permute_values(g, Span<Unit, false>{first, values.size(), values.stride() * words}, origins);
    }
  }
}

// Calls sort_run(group, items per thread, first, count) on runs that cover the row, and returns their length: as
// much as registers and level-0 scratch hold. Returns 0, having done nothing, if that is not one thread's items.
template <class Key, class Value, class G, class F>
TEAMPRIM_DETAIL_FN int each_register_run(const G& g, const RowScratch& scratch, int count, const F& sort_run) {
  constexpr int few = tuning::short_sort_items<Key>;
  constexpr int many = tuning::long_sort_items<Key>;
  const int fit = scratch.shared ? scratch.bytes / (run_item_bytes_v<Key, Value> * many) : 0;
  const int run = lesser(fit, g.size()) * many;
  if (run == 0) return 0;
  const G shared = g.in_shared();
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int first = 0; first < count; first += run) {
    const int length = lesser(run, count - first);
    if (few < many && length <= few * g.size()) {
      sort_run(shared, std::integral_constant<int, few>{}, first, length);
    } else {
      sort_run(shared, std::integral_constant<int, many>{}, first, length);
    }
  }
  return run;
}

// Sorts consecutive runs of a row, and returns their length.
template <class G, class Keys, class Values, class Order>
TEAMPRIM_DETAIL_FN int sort_runs(const G& g, const RowScratch& scratch, const Keys& keys, const Values& values,
                                 const Order& order) {
  using Key = typename Keys::value_type;
  using Value = typename Values::value_type;
  const int run =
      each_register_run<Key, Value>(g, scratch, keys.size(), [&](const G& group, auto items, int first, int count) {
        constexpr int per_thread = decltype(items)::value;
        Items<Key, per_thread> x;
        load_items<Access::Transpose>(group, keys.sub(first, count), x);
        if constexpr (has_value_v<Value>) {
          Items<int, per_thread> origins;
          argsort_items(group, x, origins, count, order);
          store_items<Access::Transpose, Blocked>(group, keys.sub(first, count), x);
          permute_values(group, values.sub(first, count), origins);
        } else {
          Items<NoValue, per_thread> none{};
          sort_items(group, x, none, count, order);
          store_items<Access::Transpose, Blocked>(group, keys.sub(first, count), x);
        }
      });
  return run > 0 ? run : insertion_sort_runs(g, keys, values, order);
}

// Fills consecutive runs of `indices` with the sorted order of their keys, and returns their length.
template <class G, class Keys, class Indices, class Order>
TEAMPRIM_DETAIL_FN int argsort_runs(const G& g, const RowScratch& scratch, const Keys& keys, const Indices& indices,
                                    const Order& order) {
  using Key = typename Keys::value_type;
  const int run =
      each_register_run<Key, int>(g, scratch, keys.size(), [&](const G& group, auto items, int first, int count) {
        constexpr int per_thread = decltype(items)::value;
        Items<Key, per_thread> x;
        Items<int, per_thread> origins;
        load_items<Access::Transpose>(group, keys.sub(first, count), x);
        argsort_items(group, x, origins, count, order);
        each_slot<per_thread>([&](int i) { origins[i] += first; });
        store_items<Access::Transpose, Blocked>(group, indices.sub(first, count), origins);
      });
  if (run > 0) return run;
  g.share(keys.size(), [&](int i) { indices.put(i, i); });
  return 1;
}

}  // namespace teamprim::detail::cuda
