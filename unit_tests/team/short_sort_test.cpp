// Every length up to past the longest row that is sorted by enumeration.

#include "team/keys.hpp"

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(ShortSort, Backends);

struct ByResidue {
  template <class T>
  KOKKOS_FUNCTION bool operator()(const T& a, const T& b) const {
    return a.word[0] % 13 < b.word[0] % 13;
  }
};

template <class Make>
MakeCases short_rows(const Make& make) {
  return [make](int) {
    Random random(1);
    Cases cases;
    for (int n = 0; n <= 66; ++n) cases.push_back(make(random, n));
    return cases;
  };
}

// Sorts pairs, and gives the argsort of the keys as they were.
template <class Key, class Value, class Order>
struct BothSorts : Uses<tp::Sort<Key, Value>> {
  TEAMPRIM_TEST_RUN {
    tp::argsort(s, io.view<Key>(0), io.view<int>(2), Order{});
    tp::sort_by_key(s, io.view<Key>(0), io.view<Value>(1), Order{});
  }
};

template <class Key, class Value>
Case both_sorts(const vector<Key>& keys, const vector<Value>& values, const vector<int>& order) {
  return Case()
      .in_out(keys, permuted(keys, order))
      .in_out(values, permuted(values, order))
      .out(order);
}

template <class Key, class Value>
MakeCases records() {
  return short_rows([](Random& random, int n) {
    const auto keys = random.items<Key>(n);
    return both_sorts(keys, random.items<Value>(n), sorted_order(keys, ByResidue{}));
  });
}

using Bulky = Words<std::uint32_t, 9>;

TYPED_TEST(ShortSort, NarrowRecordsWithWideValues) {
  check_team<TypeParam, BothSorts<Triple, Bulky, ByResidue>>(records<Triple, Bulky>());
}

TYPED_TEST(ShortSort, WideRecords) {
  check_both<TypeParam, BothSorts<Bulky, short, ByResidue>>(records<Bulky, short>());
}

TYPED_TEST(ShortSort, DoublesDescending) {
  check_team<TypeParam, BothSorts<double, short, tp::Greater>>(
      short_rows([](Random& random, int n) {
        const auto keys = keys_for<double>(random, n, n);
        return both_sorts(keys, random.items<short>(n), sorted_order(keys, NanFirst{}));
      }));
}

}  // namespace
}  // namespace team_test
