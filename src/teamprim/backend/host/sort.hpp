// Keys with a code take the radix sort, the others a merge sort. The threads of a team sort a
// sublist each.
#pragma once

#include <teamprim/backend/common/sort.hpp>
#include <teamprim/backend/common/zipped.hpp>
#include <teamprim/backend/host/arrangement.hpp>
#include <teamprim/backend/host/merge_alone.hpp>
#include <teamprim/backend/host/radix_sort.hpp>
#include <teamprim/core/order.hpp>

namespace teamprim::detail::host {

// Bottom-up, from sublists that insertion has sorted.
template <class Keys, class Values, class Buffer, class Order>
TEAMPRIM_DETAIL_FN void merge_sort(const Keys keys, const Values values, const Buffer buffer,
                                   const Order& order) {
  const int count = keys.size();
  using Copy = Zipped<decltype(buffer.key_window(0)), decltype(buffer.value_window(0))>;
  for (int sublist = insertion_sort_sublists(Group(), keys, values, order); sublist < count;
       sublist += lesser(sublist, count - sublist)) {
    for (int first = 0, both = 0; count - first > sublist; first += both) {
      both = sublist + lesser(sublist, count - first - sublist);
      const Zipped<Keys, Values> place{keys.sub(first, both), values.sub(first, both)};
      if (!order(place.keys[sublist], place.keys[sublist - 1])) continue;
      const Copy copy{buffer.key_window(both), buffer.value_window(both)};
      for (int i = 0; i < both; ++i) {
        copy.keys.put(i, place.keys[i]);
        copy.values.put(i, place.values[i]);
      }
      const int rest = both - sublist;
      host::merge_alone(Copy{copy.keys.sub(0, sublist), copy.values.sub(0, sublist)},
                        Copy{copy.keys.sub(sublist, rest), copy.values.sub(sublist, rest)}, place,
                        order);
    }
  }
}

// Sorts items by order(key_of(a), key_of(b)) on one thread. The buffer holds all of them.
template <class Keys, class Values, class Buffer, class KeyOf, class Order>
TEAMPRIM_DETAIL_FN void sort_alone(const Keys& items, const Values& values, const Buffer& buffer,
                                   const KeyOf& key_of, const Order& order) {
  using Item = typename Keys::value_type;
  if constexpr (has_code_v<std::decay_t<std::invoke_result_t<const KeyOf&, const Item&>>, Order>) {
    host::sort_by_code(items, values, buffer,
                       [=](const Item& item) { return detail::code_of(key_of(item), order); });
  } else {
    host::merge_sort(items, values, buffer,
                     [&](const Item& a, const Item& b) { return order(key_of(a), key_of(b)); });
  }
}

template <class Key, class Value, int I, class Order>
TEAMPRIM_DETAIL_FN void sort_items(const Group& /*g*/, Items<Key, I>& keys, Items<Value, I>& values,
                                   int count, const Order& order) {
  Items<Key, I> spare_keys;
  Items<Value, I> spare_values;
  const PairBuffer<Key, Value> tile{keys.data(), values.data(), I};
  sort_alone(tile.key_window(count), tile.value_window(count),
             PairBuffer<Key, Value>{spare_keys.data(), spare_values.data(), I}, Same{}, order);
}

template <class Key, int I, class Order>
TEAMPRIM_DETAIL_FN void argsort_items(const Group& g, Items<Key, I>& keys, Items<int, I>& origins,
                                      int count, const Order& order) {
  for (int i = 0; i < count; ++i) origins[i] = i;
  sort_items(g, keys, origins, count, order);
}

template <class Keys, class Values, class KeyOf, class Order>
TEAMPRIM_DETAIL_FN int sort_runs_by(const Group& g, const RowScratch& scratch, const Keys& items,
                                    const Values& values, const KeyOf& key_of, const Order& order) {
  const auto buffer =
      PairBuffer<typename Keys::value_type, typename Values::value_type>::in(scratch);
  if (g.is_alone() && items.size() > 1 && items.size() <= buffer.capacity) {
    sort_alone(items, values, buffer.sub(0, items.size()), key_of, order);
    return items.size();
  }
  const int sublist = larger(1, lesser(g.merge_grain(items.size()), buffer.capacity / g.size()));
  if (sublist == 1) return sublist;
  g.share(ceil_div(items.size(), sublist), [&](int i) {
    const int count = lesser(sublist, items.size() - i * sublist);
    sort_alone(items.sub(i * sublist, count), values.sub(i * sublist, count),
               buffer.sub(g.rank() * sublist, sublist), key_of, order);
  });
  return sublist;
}

// Sorts consecutive sublists of a row, and returns their length.
template <class Keys, class Values, class Order>
TEAMPRIM_DETAIL_FN int sort_sublists(const Group& g, const RowScratch& scratch, const Keys& keys,
                                     const Values& values, const Order& order) {
  return sort_runs_by(g, scratch, keys, values, Same{}, order);
}

// Enumeration sort, which has no branch to mispredict. Returns false, with nothing done, if the
// order is not strict and gives two keys one place.
template <class Keys, class Indices, class Order>
TEAMPRIM_DETAIL_FN bool argsort_few(const Keys keys, const Indices indices, const Order& order) {
  int places[tuning::insertion_limit] = {};
  unsigned taken = 0;
  const auto precedes = [&](const ItemOf<Keys>& a, const ItemOf<Keys>& b) -> bool {
    if constexpr (has_code_v<ItemOf<Keys>, Order>) {
      return detail::code_of(a, order) < detail::code_of(b, order);
    } else {
      return order(a, b);
    }
  };
  for (int i = 0; i < keys.size(); ++i) {
    const ItemOf<Keys> key = keys[i];
    int place = places[i];
    for (int j = i + 1; j < keys.size(); ++j) {
      const int passes = precedes(keys[j], key) ? 1 : 0;
      place += passes;
      places[j] += 1 - passes;
    }
    places[i] = place;
    taken |= 1U << place;
  }
  if (taken + 1 != 1U << keys.size()) return false;
  for (int i = 0; i < keys.size(); ++i) indices.put(places[i], i);
  return true;
}

// Fills consecutive sublists of `indices` with the sorted order of their keys, and returns their
// length.
template <class Keys, class Indices, class Order>
TEAMPRIM_DETAIL_FN int argsort_sublists(const Group& g, const RowScratch& scratch, const Keys& keys,
                                        const Indices& indices, const Order& order) {
  if (g.is_alone() && keys.size() <= tuning::insertion_limit &&
      host::argsort_few(keys, indices, order))
    return tuning::insertion_limit;
  g.share(keys.size(), [&](int i) { indices.put(i, i); });
  g.sync();
  const auto key_of = [keys](typename Indices::value_type i) ->
      typename Keys::value_type { return keys[static_cast<int>(i)]; };
  return sort_runs_by(g, scratch, indices, NoValues{}, key_of, order);
}

}  // namespace teamprim::detail::host
