// Turns sorted sublists into a sorted row, stably and with a buffer of any size, for a group of any
// back end.
#pragma once

#include <teamprim/backend/common/merge.hpp>
#include <teamprim/backend/common/row_scratch.hpp>

namespace teamprim::detail {

template <class Keys, class Values, class Order>
TEAMPRIM_DETAIL_FN void insertion_sort(const Keys& keys, const Values& values, const Order& order) {
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int i = 1; i < keys.size(); ++i) {
    if (!order(keys[i], keys[i - 1])) continue;
    const auto key = keys[i];
    const auto value = values[i];
    int place = i;
    TEAMPRIM_DETAIL_NO_UNROLL
    do {
      keys.put(place, keys[place - 1]);
      values.put(place, values[place - 1]);
    } while (--place > 0 && order(key, keys[place - 1]));
    keys.put(place, key);
    values.put(place, value);
  }
}

// Sorts short consecutive sublists without any scratch, and returns their length.
template <class G, class Keys, class Values, class Order>
TEAMPRIM_DETAIL_FN int insertion_sort_sublists(const G& g, const Keys& keys, const Values& values,
                                               const Order& order) {
  constexpr int sublist = 8;
  g.share(ceil_div(keys.size(), sublist), [&](int i) {
    const int count = lesser(sublist, keys.size() - i * sublist);
    detail::insertion_sort(keys.sub(i * sublist, count), values.sub(i * sublist, count), order);
  });
  return sublist;
}

template <class G, class Keys, class Values, class Buffer, class Order>
TEAMPRIM_DETAIL_FN void merge_through(const G& g, const Keys& keys, const Values& values,
                                      int middle, const Buffer& buffer, const Order& order,
                                      Checksum& seams) {
  const int count = keys.size();
  const auto old_keys = buffer.key_window(count);
  const auto old_values = buffer.value_window(count);
  g.share(count, [&](int i) {
    old_keys.put(i, keys[i]);
    old_values.put(i, values[i]);
  });
  g.sync();
  merge_row(g, old_keys.sub(0, middle), old_keys.sub(middle, count - middle), order, seams,
            [&](int place, const auto& key, bool from_b, int index) {
              keys.put(place, key);
              values.put(place, old_values[from_b ? middle + index : index]);
            });
  g.sync();
}

// Swaps [first, middle) and [middle, last) by three reversals.
template <class G, class Keys, class Values>
TEAMPRIM_DETAIL_FN void rotate_row(const G& g, const Keys& keys, const Values& values, int first,
                                   int middle, int last) {
  if (first == middle || middle == last) return;
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int turn = 0; turn < 3; ++turn) {
    const int low = turn == 1 ? middle : first;
    const int high = turn == 0 ? middle : last;
    g.sync();
    g.share((high - low) / 2, [&](int i) {
      detail::swap_items(keys[low + i], keys[high - 1 - i]);
      if constexpr (has_value_v<typename Values::value_type>)
        detail::swap_items(values[low + i], values[high - 1 - i]);
    });
  }
  g.sync();
}

// Merges [first, middle) and [middle, last). What the buffer cannot hold is cut at the middle of
// its output by a rotation, which leaves two merges of half the length.
template <bool Trusted, class G, class Keys, class Values, class Buffer, class Order>
TEAMPRIM_DETAIL_FN void merge_in_place(const G& g, const Keys& keys, const Values& values,
                                       int first, int middle, int last, const Buffer& buffer,
                                       const Order& order, Checksum& seams) {
  // All threads must take the same branches, so an order that may give them different answers is
  // asked by one.
  const auto agreed = [&](const auto& ask) {
    if constexpr (Trusted) {
      return ask();
    } else {
      return group_sum(g, g.rank() == 0 ? ask() : 0);
    }
  };
  struct Waiting {
    int middle, last;
  } waiting[32];
  int depth = 0;
  while (true) {
    const int count = last - first;
    if (first < middle && middle < last &&
        agreed([&] { return order(keys[middle], keys[middle - 1]) ? 1 : 0; }) != 0) {
      if (count <= buffer.capacity) {
        merge_through(g, keys.sub(first, count), values.sub(first, count), middle - first, buffer,
                      order, seams);
      } else {
        const int half = count / 2;
        const int from_left = agreed([&] {
          return detail::merge_path(keys.sub(first, middle - first),
                                    keys.sub(middle, last - middle), half, order);
        });
        const int moved_end = middle + half - from_left;
        rotate_row(g, keys, values, first + from_left, middle, moved_end);
        waiting[depth++] = {moved_end, last};
        middle = first + from_left;
        last = first + half;
        continue;
      }
    }
    if (depth-- == 0) return;
    first = last;
    middle = waiting[depth].middle;
    last = waiting[depth].last;
  }
}

// The row consists of sorted sublists of length `sublist`. It is Trusted if the order is strict or
// the group is one thread.
template <bool Trusted, class G, class Keys, class Values, class Buffer, class Order>
TEAMPRIM_DETAIL_FN void merge_sublists(const G& g, const Keys& keys, const Values& values,
                                       int sublist, const Buffer& buffer, const Order& order) {
  const int count = keys.size();
  if (sublist >= count) return;
  Checksum seams;
  TEAMPRIM_DETAIL_NO_UNROLL
  for (; sublist < count; sublist += lesser(sublist, count - sublist)) {
    g.sync();
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int first = 0; count - first > sublist;) {
      const int middle = first + sublist;
      const int last = middle + lesser(sublist, count - middle);
      merge_in_place<Trusted>(g, keys, values, first, middle, last, buffer, order, seams);
      first = last;
    }
  }
  if constexpr (!Trusted) require_consistent_order(seams.balances(g));
}

// The same for indices, whose sublists are sorted by their keys.
template <class G, class Keys, class Indices, class Order>
TEAMPRIM_DETAIL_FN void merge_index_sublists(const G& g, const RowScratch& scratch,
                                             const Keys& keys, const Indices& indices, int sublist,
                                             const Order& order) {
  using Index = ItemOf<Indices>;
  merge_sublists<is_strict_v<ItemOf<Keys>, Order>>(
      g, indices, NoValues{}, sublist, PairBuffer<Index, NoValue>::in(scratch),
      [&](Index a, Index b) {
        return order(keys[static_cast<int>(a)], keys[static_cast<int>(b)]);
      });
}

}  // namespace teamprim::detail
