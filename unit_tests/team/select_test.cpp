#include "team/harness.hpp"

#include <iterator>
#include <limits>

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(TeamSelect, Spaces);
TEAMPRIM_TEST_SUITE(TeamSelectKinds, Backends);

/// For items in [0, 1000).
struct Under {
  int limit;
  int* misused;

  KOKKOS_FUNCTION bool operator()(int item) const {
    if (item < 0 || item >= 1000) *misused = 1;
    return item < limit;
  }
};

struct Split {
  Split(Random& random, int n, int turn) : in(random.between<int>(n, 0, 999)) {
    const int limits[] = {500, 1000, 20, 500, 0, 980, 300};
    limit = limits[turn % 7];
    std::partition_copy(in.begin(), in.end(), std::back_inserter(yes), std::back_inserter(no),
                        [&](int item) { return item < limit; });
  }

  vector<int> in, yes, no;
  int limit;
};

struct CopyIf : Uses<tp::Select<int>> {
  TEAMPRIM_TEST_RUN {
    io.result<int>(
        3, tp::copy_if(s, io.view<int>(0), io.view<int>(1), Under{io.value<int>(2), io.misused()}));
  }
};

TYPED_TEST(TeamSelect, CopyIfWritesWhatFitsApartAndInPlace) {
  const auto cases = each_length([](Random& random, int n, int turn) {
    const Split split(random, n, turn);
    const int count = size_of(split.yes);
    return Case()
        .in_to_out(split.in, split.yes, turn % 2 == 0, spare_places(turn, count))
        .value(split.limit)
        .result(count);
  });
  check_both<TypeParam, CopyIf>(cases, all_shapes);
  check_both<TypeParam, CopyIf>(cases, level0_full);
}

struct CopyFlagged : Uses<tp::Select<int>> {
  TEAMPRIM_TEST_RUN {
    io.result<int>(3, tp::copy_flagged(s, io.view<int>(0), io.view<char>(2), io.view<int>(1)));
  }
};

TYPED_TEST(TeamSelectKinds, CopyFlaggedApartAndInPlace) {
  const auto cases = each_length([](Random& random, int n, int turn) {
    const Split split(random, n, turn);
    vector<char> flags;
    for (const int item : split.in)
      flags.push_back(static_cast<char>(item < split.limit ? 1 + item % 3 : 0));
    const int count = size_of(split.yes);
    return Case()
        .in_to_out(split.in, split.yes, turn % 2 == 0, spare_places(turn, count))
        .in(flags)
        .result(count);
  });
  check_both<TypeParam, CopyFlagged>(cases, all_shapes);
}

using Wide = Words<std::uint64_t, 4>;

// The marks are flags, or with the value 1 keys.
struct SelectWide : Uses<tp::Select<Wide>, tp::Select<int>> {
  TEAMPRIM_TEST_RUN {
    const auto in = io.view<Wide>(0);
    const auto out = io.view<Wide>(1);
    const auto marks = io.view<int>(2);
    io.result<int>(5, io.value<int>(4) == 0
                          ? tp::copy_flagged(s, in, marks, out)
                          : tp::unique_by_key_copy(s, marks, in, io.view<int>(3), out));
  }
};

TYPED_TEST(TeamSelectKinds, WideItemsByFlagsOrKeysApartAndInPlace) {
  for (const int by_key : {0, 1}) {
    check_both<TypeParam, SelectWide>(each_length([=](Random& random, int n, int turn) {
      const auto in = random.items<Wide>(n);
      const auto marks = random.between<int>(n, 0, 1);
      vector<Wide> kept;
      vector<int> keys;
      for (int i = 0; i < n; ++i) {
        if (by_key == 0 ? marks[i] == 0 : i > 0 && marks[i] == marks[i - 1]) continue;
        kept.push_back(in[i]);
        if (by_key != 0) keys.push_back(marks[i]);
      }
      const int count = size_of(kept);
      const bool in_place = turn % 2 == 0;
      return Case()
          .in_to_out(in, kept, in_place, in_place ? n - count : spare_places(turn / 2, count))
          .in(marks)
          .out(keys)
          .value(by_key)
          .result(count);
    }));
  }
}

struct LazyCopyIf : Uses<tp::Select<int>> {
  TEAMPRIM_TEST_RUN {
    io.result<int>(
        4, tp::copy_if(s, io.lazy<int>(0), io.sink<int>(1), Under{io.value<int>(3), io.misused()}));
  }
};

TYPED_TEST(TeamSelectKinds, ASinkGetsEachItemOnce) {
  check_both<TypeParam, LazyCopyIf>(each_length([](Random& random, int n, int turn) {
    const Split split(random, n, turn);
    const int count = size_of(split.yes);
    return Case()
        .in(split.in)
        .sink(split.yes, spare_places(turn, count))
        .value(split.limit)
        .result(count);
  }));
}

struct Partition : Uses<tp::Select<int>> {
  TEAMPRIM_TEST_RUN {
    const Under under{io.value<int>(4), io.misused()};
    io.result<int>(
        5, tp::partition_copy(s, io.strided<int>(0), io.strided<int>(1), io.sink<int>(2), under));
  }
};

TYPED_TEST(TeamSelect, PartitionIsStableOnBothSides) {
  check_both<TypeParam, Partition>(each_length([](Random& random, int n, int turn) {
    const Split split(random, n, turn);
    Case one = Case()
                   .in(split.in)
                   .stride(2)
                   .out(split.yes, spare_places(turn, size_of(split.yes)))
                   .stride(3);
    return one.sink(split.no, spare_places(turn / 2, size_of(split.no)))
        .value(split.limit)
        .result(size_of(split.yes));
  }));
}

template <class T, class Equal = std::equal_to<>>
Case unique_case(const vector<T>& in, int turn, Equal equal = {}) {
  vector<T> out;
  std::unique_copy(in.begin(), in.end(), std::back_inserter(out), equal);
  return Case()
      .in_to_out(in, out, turn % 2 == 0, spare_places(turn, size_of(out)))
      .result(size_of(out));
}

struct Unique : Uses<tp::Select<double>> {
  TEAMPRIM_TEST_RUN {
    io.result<int>(2, tp::unique_copy(s, io.view<double>(0), io.view<double>(1)));
  }
};

TYPED_TEST(TeamSelect, UniqueKeepsTheFirstOfEachRun) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const auto cases = each_length(
      [](Random& random, int n, int turn) {
        auto in = random.runs<double>(n, turn % 3 == 0 ? 300 : turn % 3 * 2);
        for (double& x : in) x = x == 0 && random.below(2) == 0 ? -0.0 : x;
        return unique_case(in, turn);
      },
      {Case("NaNs and zeros")
           .in(vector{nan, nan, 0.0, -0.0})
           .out(vector{nan, nan, 0.0})
           .result(3)});
  check_both<TypeParam, Unique>(cases, all_shapes);
}

struct SameParity {
  KOKKOS_FUNCTION bool operator()(const Big& a, const Big& b) const {
    return a.word[0] % 2 == b.word[0] % 2;
  }
};

struct UniqueBig : Uses<tp::Select<Big>> {
  TEAMPRIM_TEST_RUN {
    io.result<int>(2, tp::unique_copy(s, io.view<Big>(0), io.view<Big>(1), SameParity{}));
  }
};

TYPED_TEST(TeamSelectKinds, ItemsOf400BytesWithTheirOwnEquality) {
  check_team<TypeParam, UniqueBig>([](int width) {
    const auto in = Random(4).items<Big>(3 * width + 5);
    return Cases{unique_case(in, 0, SameParity{}), unique_case(in, 1, SameParity{})};
  });
}

}  // namespace
}  // namespace team_test
