// This program launches every kernel of the view scope on the device, for items of 1 to 96 bytes,
// and checks each result. Built for a smaller GPU than it runs on, it has Kokkos check the launches
// by that GPU's limits.

#pragma once

#include "support/support.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <numeric>
#include <string>
#include <vector>

#include "support/tools.hpp"

namespace kernel_test {

using namespace support;
using std::vector;

template <class T>
using Array = Buffer<Device, T>;

using Byte = std::uint8_t;
using Int = std::uint32_t;
using Long = std::uint64_t;
using Wide16 = Words<std::uint32_t, 4>;
using Wide32 = Words<std::uint32_t, 8>;
using Wide96 = Words<std::uint32_t, 24>;

/// Sum for numbers, and AddWords for wide items.
template <class T>
using Add = std::conditional_t<std::is_arithmetic_v<T>, tp::Sum, AddWords>;

struct FirstWordLess {
  template <class T>
  KOKKOS_FUNCTION bool operator()(const T& a, const T& b) const {
    return a.word[0] < b.word[0];
  }
};

/// Less for numbers, and FirstWordLess for wide items.
template <class T>
using Order = std::conditional_t<std::is_arithmetic_v<T>, tp::Less, FirstWordLess>;

/// More than two of the largest tiles of T, and no multiple of any.
template <class T>
inline constexpr int few_tiles = sizeof(T) <= 4    ? 17001
                                 : sizeof(T) <= 8  ? 9001
                                 : sizeof(T) <= 32 ? 4501
                                                   : 2201;

inline vector<int> positions(int count) {
  vector<int> all(static_cast<std::size_t>(count));
  std::iota(all.begin(), all.end(), 0);
  return all;
}

template <class T>
vector<T> gathered(const vector<T>& items, const vector<int>& order) {
  vector<T> all;
  all.reserve(order.size());
  for (const int at : order) all.push_back(items[at]);
  return all;
}

/// The positions of the keys once each segment is sorted stably.
template <class Key, class Less>
vector<int> stable_order(const vector<Key>& keys, const vector<int>& offsets, const Less& less) {
  vector<int> order = positions(static_cast<int>(keys.size()));
  const Key* const key = keys.data();
  for (std::size_t s = 0; s + 1 < offsets.size(); ++s) {
    std::stable_sort(order.data() + offsets[s], order.data() + offsets[s + 1],
                     [&](int a, int b) { return less(key[a], key[b]); });
  }
  return order;
}

template <class T>
tp::detail::LongSpan<T> span_of(const Array<T>& array) {
  return {array.data(), array.size()};
}

/// The first `count` items.
template <class T>
vector<T> front(const Array<T>& array, std::int64_t count) {
  vector<T> items = array.to_host();
  items.erase(items.begin() + std::min<std::int64_t>(count, array.size()), items.end());
  return items;
}

/// Runs the calls, which must launch a kernel for each step. Their launch bounds on an H100 must be
/// what they wish for.
inline void expect_steps(std::initializer_list<const char*> steps,
                         const std::function<void()>& calls) {
  const Listener heard(Listener::For::launches);
#ifdef TEAMPRIM_TEST_SIMULATOR
  const simt::Journal journal;
  calls();
  EXPECT_EQ(journal.entries().size(), heard.kernels.size());
#ifdef TEAMPRIM_TEST_CUDA
  for (const auto& entry : journal.entries())
    EXPECT_EQ(entry.granted_teams, entry.wished_teams) << entry.label;
#endif
#else
  calls();
#endif
  for (const char* step : steps) {
    const auto is_step = [&](const std::string& label) {
      return label.substr(label.rfind(':') + 1) == step;
    };
    EXPECT_TRUE(std::any_of(heard.kernels.begin(), heard.kernels.end(), is_step))
        << step << " is not among " << testing::PrintToString(heard.kernels);
  }
}

}  // namespace kernel_test

/// Names the item's size in the failures of the rest of a scope.
#define TRACE_ITEM(T) SCOPED_TRACE(std::to_string(sizeof(T)) + "-byte " #T)
