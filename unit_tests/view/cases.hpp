// Inputs, and the right answers written plainly.

#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <vector>

#include "support/random.hpp"

namespace view_test {

using namespace support;
using std::int64_t;
using std::vector;

template <class T>
int size_of(const vector<T>& items) {
  return static_cast<int>(items.size());
}

template <class To, class From>
vector<To> converted(const vector<From>& items) {
  return vector<To>(items.begin(), items.end());
}

template <class T>
vector<T> slice(const vector<T>& items, int first, int last) {
  return vector<T>(items.begin() + first, items.begin() + last);
}

template <class T>
vector<T> permuted(const vector<T>& items, const vector<int>& order) {
  vector<T> result;
  result.reserve(order.size());
  for (const int i : order) result.push_back(items[i]);
  return result;
}

/// init, then the fold up to each item.
template <class T, class Item, class Op = std::plus<>>
vector<T> folds(const vector<Item>& items, const T& init, const Op& op = {}) {
  vector<T> all(1, init);
  for (const Item& item : items) all.push_back(op(all.back(), static_cast<T>(item)));
  return all;
}

/// 0 to count - 1.
vector<int> positions(int count);

/// The spare places of an output that depends on the data: by turns none, some, too few and no room
/// at all.
int spare_places(int turn, int needed);

/// What an order sees of each key. This type holds every 64-bit integer and every double exactly.
using Ranks = vector<long double>;
#ifndef TEAMPRIM_DETAIL_ON_DEVICE
static_assert(std::numeric_limits<long double>::digits >= 64);
#endif

template <class Key, class Rank>
Ranks ranks_by(const vector<Key>& keys, const Rank& rank) {
  Ranks ranks;
  for (const Key& key : keys) ranks.push_back(rank(key));
  return ranks;
}

template <class Key>
Ranks rising(const vector<Key>& keys) {
  return converted<long double>(keys);
}

/// The ranks of the opposite order, which has the NaNs first.
Ranks reversed(Ranks ranks);

/// The old position of each item after a stable sort with NaNs last, of everything or of each
/// segment.
vector<int> sorted_order(const Ranks& ranks);
vector<int> sorted_order(const Ranks& ranks, const vector<int>& offsets);

/// Another kind of keys for each turn.
template <class Key>
vector<Key> keys_for(Random& random, int count, int turn) {
  vector<Key> keys(static_cast<std::size_t>(count),
                   turn % 2 == 0 ? Key{7} : std::numeric_limits<Key>::max());
  switch (turn % 7) {
    case 1:
      return random.between<Key>(count, -3, 4);
    case 2:
      for (int i = 0; i < count; ++i) keys[i] = static_cast<Key>(turn % 2 == 0 ? count - i : i);
      return keys;
    case 4:
      return keys;
    case 5:  // one digit in the middle differs, in a few keys
      for (Key& key : keys)
        key = static_cast<Key>(random.below(50) == 0 ? 256 * random.below(100) : 0);
      return keys;
    default:
      return random.with_extremes<Key>(count);
  }
}

/// Keys whose runs are by turns all of one item, short, and longer than any tile.
vector<int> runs_for(Random& random, int count, int turn);

/// Where each run of equal keys starts, and then their number.
template <class Key>
vector<int> run_offsets(const vector<Key>& keys) {
  vector<int> offsets;
  for (int i = 0; i < size_of(keys); ++i) {
    if (i == 0 || !(keys[i] == keys[i - 1])) offsets.push_back(i);
  }
  offsets.push_back(size_of(keys));
  return offsets;
}

template <class Key>
vector<Key> run_keys(const vector<Key>& keys) {
  vector<int> heads = run_offsets(keys);
  heads.pop_back();
  return permuted(keys, heads);
}

/// The fold of each segment, from init.
template <class T, class Op>
vector<T> segment_totals(const vector<T>& items, const vector<int>& offsets, const T& init,
                         const Op& op) {
  vector<T> totals;
  for (int s = 0; s + 1 < size_of(offsets); ++s) {
    totals.push_back(
        std::accumulate(items.begin() + offsets[s], items.begin() + offsets[s + 1], init, op));
  }
  return totals;
}

/// `out` with each segment replaced by its scan from init.
template <class T, class Op>
vector<T> segment_scans(const vector<T>& items, vector<T> out, const vector<int>& offsets,
                        bool inclusive, const T& init, const Op& op) {
  for (int s = 0; s + 1 < size_of(offsets); ++s) {
    T total = init;
    for (int i = offsets[s]; i < offsets[s + 1]; ++i) {
      const T next = op(total, items[i]);
      out[i] = inclusive ? next : total;
      total = next;
    }
  }
  return out;
}

struct Segments {
  const char* name;
  vector<int> offsets;
  int items;
};

/// Every mix of segment lengths, each over about `items` items. Every other one leaves items out at
/// both ends.
vector<Segments> segment_mixes(int items);

/// Short, middling and very long segments among each other.
Segments uneven_segments(int items);

}  // namespace view_test
