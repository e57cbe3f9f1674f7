// Chooses the sort for a blocked tile, and sorts rows in sublists of one register load.
#pragma once

#include <teamprim/backend/common/ranked.hpp>
#include <teamprim/backend/common/sort.hpp>
#include <teamprim/backend/gpu/enumeration.hpp>
#include <teamprim/backend/gpu/load_store.hpp>
#include <teamprim/backend/gpu/prefix_sort.hpp>
#include <teamprim/backend/gpu/radix_rank.hpp>

namespace teamprim::detail::gpu {

template <class Key, int I, class Order>
inline constexpr bool uses_network_v = has_code_v<Key, Order>&& I <= tuning::network_max_items;

template <class G, class Key, int I, class Order>
TEAMPRIM_DETAIL_FN constexpr bool counts_keys() {
  if constexpr (has_code_v<Key, Order> && sizeof(Key) == 1 &&
                G::fixed_size * I >= tuning::least_counted_tile) {
    return rank_bytes_v<G::fixed_size, I> <= G::capacity;
  } else {
    return false;
  }
}

// A counting sort, for keys of one digit.
template <class G, class Key, class Value, int I, class Order>
TEAMPRIM_DETAIL_FN void counting_sort(const G& g, Items<Key, I>& keys,
                                      [[maybe_unused]] Items<Value, I>& values, int count,
                                      const Order& order) {
  Items<int, I> ranks;
  fill_items<Blocked>(g, ranks, count, [&](int i, int /*at*/) {
    return static_cast<int>(detail::code_of(keys[i], order) & 0xff);
  });
  rank_digits<8, Blocked>(g, ranks, count, [](int /*digit*/, int /*start*/, int /*found*/) {});
  const auto place = [&](int i) { return ranks[i]; };
  scatter_items<Blocked>(g, keys, count, place);
  if constexpr (has_value_v<Value>) scatter_items<Blocked>(g, values, count, place);
}

// Sorts the keys, and tells where each came from.
template <bool TellsOrigins = true, class G, class Key, int I, class Order>
TEAMPRIM_DETAIL_FN void argsort_items(const G& g, Items<Key, I>& keys, Items<int, I>& origins,
                                      int count, const Order& order) {
  if constexpr (counts_keys<G, Key, I, Order>()) {
    each_slot<I>([&](int i) { origins[i] = g.rank() * I + i; });
    counting_sort(g, keys, origins, count, order);
  } else if constexpr (uses_network_v<Key, I, Order> && G::fixed_size * I <= prefix_sort_limit) {
    prefix_sort(g, keys, origins, count, order, KeysInRegisters<TellsOrigins>{});
  } else {
    each_slot<I>([&](int i) { origins[i] = g.rank() * I + i; });
    comparison_sort(g, keys, origins, count, order);
  }
}

template <class Key, class Value, class Order>
inline constexpr bool sorts_codes_v = has_code_v<Key, Order> && sizeof(Key) <= 4 &&
                                      !has_value_v<Value> && !std::is_same_v<Order, Bits>;

// For keys whose codes give them back.
template <class G, class Key, int I, class Order>
TEAMPRIM_DETAIL_FN void sort_codes(const G& g, Items<Key, I>& keys, int count,
                                   const Order& /*order*/) {
  constexpr unsigned flip = std::is_same_v<Order, Greater> ? ~0U : 0U;
  using Traits = KeyTraits<Key>;
  Items<unsigned, I> words;
  if constexpr (is_plain_v<Key>) {
    each_slot<I>([&](int i) { words[i] = Traits::encode(keys[i]) ^ flip; });
  } else {
    fill_items<Blocked>(g, words, count,
                        [&](int i, int /*at*/) { return Traits::encode(keys[i]) ^ flip; });
  }
  pad_items<Blocked>(g, words, count, ~0U);
  sort_words(g, words, ceil_div(count, I));
  const auto decode = [&](int i, int /*at*/ = 0) {
    keys[i] = Traits::decode(static_cast<typename Traits::bits_type>(words[i] ^ flip));
  };
  if constexpr (is_plain_v<Key>) {
    each_slot<I>(decode);
  } else {
    each_item<Blocked, I>(g, count, decode);
  }
}

// Whether any float is a -0 or a NaN, whose order among its equals can be seen.
template <class G, class Key, int I>
TEAMPRIM_DETAIL_FN bool has_negative_zero_or_nan(const G& g, const Items<Key, I>& keys, int count) {
  bool found = false;
  each_item<Blocked, I>(g, count, [&](int i, int /*at*/) {
    if constexpr (std::is_same_v<Key, float>) {
      found |= detail::is_nan(keys[i]) || detail::bit_cast<unsigned>(keys[i]) == 1U << 31;
    } else {
      found |= detail::sort_code(keys[i]) != KeyTraits<Key>::encode(keys[i]);
    }
  });
  return g.any(found);
}

template <class G, class Key, class Value, int I, class Order>
TEAMPRIM_DETAIL_FN void sort_items(const G& g, Items<Key, I>& keys,
                                   [[maybe_unused]] Items<Value, I>& values, int count,
                                   const Order& order) {
  constexpr bool network = uses_network_v<Key, I, Order>;
  constexpr bool by_code = network && sorts_codes_v<Key, Value, Order>;
  if constexpr (counts_keys<G, Key, I, Order>()) {
    counting_sort(g, keys, values, count, order);
  } else if constexpr (by_code && !is_floating_v<Key>) {
    sort_codes(g, keys, count, order);
  } else if constexpr (by_code && G::template holds<Key, I>) {
    if (has_negative_zero_or_nan(g, keys, count)) {
      merge_sort(g, keys, values, count, order);
    } else {
      sort_codes(g, keys, count, order);
    }
  } else if constexpr (!network && G::template holds<Key, I> && sizeof(Value) <= sizeof(int)) {
    merge_sort(g, keys, values, count, order);
  } else {
    Items<int, I> origins;
    argsort_items<has_value_v<Value>>(g, keys, origins, count, order);
    if constexpr (has_value_v<Value>)
      route(g, values, count, BlockOf{g.rank()}, [&](int i) { return origins[i]; });
  }
}

// The scratch per item of a sublist that is sorted in registers.
template <class Key, class Value>
inline constexpr int sort_item_bytes_v = larger(larger(size_v<Key>, size_v<int>),
                                                size_v<ValueUnit<Value>>);

// to[position] = from[origin]. The two may be the same.
template <Access Method, class G, class Values, int I>
TEAMPRIM_DETAIL_FN void permute_values(const G& g, const Values& from_values,
                                       const Values& to_values, const Items<int, I>& origins) {
  each_word_of(from_values, to_values, [&](const auto& from, const auto& to) {
    Items<ItemOf<std::decay_t<decltype(from)>>, I> x;
    if constexpr (G::one_warp) {
      // A short row spans a few cache lines, so gathering from it is cheaper than staging it.
      fill_items<Blocked>(g, x, from.size(), [&](int i, int /*at*/) { return from[origins[i]]; });
      g.sync();
    } else {
      load_direct<Striped>(g, from, x);
      route(g, x, from.size(), own_positions<Striped, I>(g), [&](int i) { return origins[i]; });
    }
    store_items<Method, Blocked>(g.with_opaque_rank(from.size()), to, x);
  });
}

// Whether a warp needs no scratch for sort_window by Access::Direct.
template <class Key, class Value, class Order>
inline constexpr bool sorts_without_scratch_v =
    has_value_v<Value> ? has_code_v<Key, Order>
                       : sorts_codes_v<Key, Value, Order> && !is_floating_v<Key>;

// Sorts one register load from `from` to `to`, which may be the same.
template <int I, Access Method, class G, class Keys, class Values, class Order>
TEAMPRIM_DETAIL_FN void sort_window(const G& g, const Keys& from, const Values& from_values,
                                    const Keys& to, const Values& to_values, const Order& order) {
  Items<ItemOf<Keys>, I> keys;
  load_items<Method>(g, from, keys);
  if constexpr (has_value_v<ItemOf<Values>>) {
    if (Method != Access::Direct && g.rank() * I < from.size())
      prefetch(&from_values[g.rank() * I]);
    Items<int, I> origins;
    if constexpr (Method == Access::Direct && uses_network_v<ItemOf<Keys>, I, Order>) {
      prefix_sort(g, keys, origins, from.size(), order, KeysInMemory<Keys>{from});
    } else {
      argsort_items(g, keys, origins, from.size(), order);
    }
    store_items<Method, Blocked>(g.with_opaque_rank(from.size()), to, keys);
    permute_values<Method>(g.with_opaque_rank(from.size() + 1), from_values, to_values, origins);
  } else {
    Items<NoValue, I> none{};
    sort_items(g, keys, none, from.size(), order);
    store_items<Method, Blocked>(g.with_opaque_rank(from.size()), to, keys);
  }
}

// Calls sort_load(group, items per thread, first, count) on sublists that cover the row, and
// returns their length: as much as registers and level-0 scratch hold. Returns 0 if it could do
// nothing. A Light sort is little code, so on lanes it gets a third size of sublist, and a copy for
// whole warps.
template <class Key, class Value, bool Light, class G, class F>
TEAMPRIM_DETAIL_FN int each_register_load(const G& g, const RowScratch& scratch, int count,
                                          const F& sort_load) {
  constexpr int few = tuning::short_sort_items<Key>;
  constexpr int many = tuning::long_sort_items<Key>;
  const int fit = scratch.shared ? scratch.bytes / (sort_item_bytes_v<Key, Value> * many) : 0;
  const int sublist = lesser(fit, g.size()) * many;
  if (sublist == 0) return 0;
  const bool done = g.in_shared().template in_step<Light>([&](const auto& group) {
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int first = 0; group.together(first < count); first = lesser(first + sublist, count)) {
      const int length = lesser(sublist, count - first);
      const auto sorted_with = [&](auto items) {
        constexpr int per_thread = decltype(items)::value;
        if (per_thread != many && group.together(length > per_thread * g.size())) return false;
        sort_load(group.with_opaque_rank(first), items, first, length);
        return true;
      };
      if constexpr (few < many) {
        if (sorted_with(std::integral_constant<int, few>{})) continue;
      }
      if constexpr (Light && G::one_warp) {
        if (sorted_with(std::integral_constant<int, many / 2>{})) continue;
      }
      sorted_with(std::integral_constant<int, many>{});
    }
  });
  return done ? sublist : 0;
}

// Sorts consecutive sublists of a row, and returns their length.
template <class G, class Keys, class Values, class Order>
TEAMPRIM_DETAIL_FN int sort_sublists(const G& g, const RowScratch& scratch, const Keys& keys,
                                     const Values& values, const Order& order) {
  using Key = typename Keys::value_type;
  using Value = typename Values::value_type;
  if (enumeration_sort(g.with_opaque_rank(keys.size()), scratch, keys, values, order))
    return tuning::enumerated_row;
  constexpr bool light = !is_floating_v<Key> && sorts_codes_v<Key, Value, Order>;
  const int sublist = each_register_load<Key, Value, light>(
      g, scratch, keys.size(), [&](const auto& group, auto items, int first, int count) {
        const auto part = keys.sub(first, count);
        const auto part_values = values.sub(first, count);
        sort_window<decltype(items)::value, Access::Transpose>(group, part, part_values, part,
                                                               part_values, order);
      });
  return sublist > 0 ? sublist : insertion_sort_sublists(g, keys, values, order);
}

// Fills consecutive sublists of `indices` with the sorted order of their keys, and returns their
// length.
template <class G, class Keys, class Indices, class Order>
TEAMPRIM_DETAIL_FN int argsort_sublists(const G& g, const RowScratch& scratch, const Keys& keys,
                                        const Indices& indices, const Order& order) {
  using Key = typename Keys::value_type;
  if (enumeration_argsort(g.with_opaque_rank(keys.size()), scratch, keys, indices, order))
    return tuning::enumerated_row;
  const int sublist = each_register_load<Key, int, false>(
      g, scratch, keys.size(), [&](const auto& group, auto items, int first, int count) {
        constexpr int per_thread = decltype(items)::value;
        Items<Key, per_thread> x;
        Items<int, per_thread> origins;
        load_items<Access::Transpose>(group, keys.sub(first, count), x);
        argsort_items(group, x, origins, count, order);
        each_slot<per_thread>([&](int i) { origins[i] += first; });
        store_items<Access::Transpose, Blocked>(group.with_opaque_rank(count),
                                                indices.sub(first, count), origins);
      });
  if (sublist > 0) return sublist;
  g.share(keys.size(), [&](int i) { indices.put(i, i); });
  return 1;
}

}  // namespace teamprim::detail::gpu
