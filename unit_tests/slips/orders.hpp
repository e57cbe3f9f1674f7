// Orders that are not strict, and the expectation that a sort or merge under one keeps every item
// or stops.

#pragma once

#include <cmath>

#include "slips/arrays.hpp"

namespace slips_test {

struct Distance {
  double value;
  int64_t id;
};

enum class Fault { none, nans, or_equal, cyclic, random };
inline constexpr Fault faults[] = {Fault::nans, Fault::or_equal, Fault::cyclic, Fault::random};

struct FaultyOrder {
  Fault fault;
  unsigned* draws;
  unsigned rarity;  // of wrong answers, for Fault::random

  template <class Key>
  KOKKOS_FUNCTION bool operator()(const Key& a, const Key& b) const {
    if (fault == Fault::or_equal) return a.value <= b.value;
    if (fault == Fault::cyclic) return (a.id + 1) % 3 == b.id % 3;
    if (fault != Fault::random) return a.value < b.value;
    return (a.value < b.value) !=
           (tp::detail::scrambled(Kokkos::atomic_fetch_add(draws, 1U)) % rarity == 0);
  }
};

/// Keys with the ids 0, 1, 2, ..., many ties, and for Fault::nans a NaN in fifty.
template <class Key = Distance>
vector<Key> distances(Random& random, int count, Fault fault) {
  vector<Key> keys(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) {
    keys[i].value =
        fault == Fault::nans && random.below(50) == 0 ? std::nan("") : random.below(count / 3 + 1);
    keys[i].id = i;
  }
  return keys;
}

template <class Key>
vector<int> ids_of(const vector<Key>& keys) {
  vector<int> ids;
  for (const Key& key : keys) ids.push_back(static_cast<int>(key.id));
  return ids;
}

template <class Exec>
FaultyOrder faulty_order(Arrays<Exec>& arrays, Random& random, Fault fault) {
  return {fault, arrays.of(vector{random.item<unsigned>()}).data(), 2U + random.of_any_size(3000)};
}

/// `call` returns the ids that came out: each must be one of the `count` that went in, and come
/// once.
inline void expect_kept_or_stopped(int count, const std::function<vector<int>()>& call) {
  const auto judge = [&] {
    run_to_the_end([&] {
      auto ids = call();
      std::sort(ids.begin(), ids.end());
      const bool kept = !testing::Test::HasFailure() &&
                        std::adjacent_find(ids.begin(), ids.end()) == ids.end() &&
                        (ids.empty() || (ids.front() >= 0 && ids.back() < count));
      std::fputs(kept ? "every item was kept\n" : "items were lost\n", stderr);
    });
    std::_Exit(0);
  };
  EXPECT_EXIT(
      judge(), [](int /*status*/) { return true; },
      "every item was kept|would lose items. Its order is not a strict");
}

}  // namespace slips_test
