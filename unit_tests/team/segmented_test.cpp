#include "team/harness.hpp"

#include <cstdint>

namespace team_test {
namespace {

TEAMPRIM_TEST_SUITE(TeamSegmented, Spaces);
TEAMPRIM_TEST_SUITE(TeamSegmentedKinds, Backends);

/// Segments from mostly empty to very long. At every other turn they leave out items at both ends.
vector<int> offsets_for(Random& random, int n, int turn) {
  const int longest[] = {3, 40, 1, 700, n};
  const int last = turn % 2 == 0 ? n : n - n / 7;
  vector<int> offsets{turn % 2 == 0 ? 0 : n / 5};
  while (offsets.back() < last || random.below(2) == 0) {
    offsets.push_back(std::min(last, offsets.back() + random.below(longest[turn % 5] + 1)));
  }
  return offsets;
}

/// `outside` with the segments' results written over it, and their totals.
template <class T>
struct Folded {
  template <class Item, class Op>
  Folded(const vector<Item>& in, const vector<int>& offsets, const T& init, const Op& op,
         const vector<T>& outside)
      : inclusive(outside), exclusive(outside) {
    for (int i = 0; i + 1 < size_of(offsets); ++i) {
      const auto all = folds(slice(in, offsets[i], offsets[i + 1]), init, op);
      std::copy(all.begin() + 1, all.end(), inclusive.begin() + offsets[i]);
      std::copy(all.begin(), all.end() - 1, exclusive.begin() + offsets[i]);
      totals.push_back(all.back());
    }
  }

  vector<T> inclusive, exclusive, totals;
};

struct Sums : Uses<tp::Reduce<int>, tp::Scan<int>> {
  TEAMPRIM_TEST_RUN {
    const auto in = io.view<const std::uint8_t>(0);
    tp::segmented_reduce(s, in, io.view<int>(2), io.view<int>(1), 0);
    tp::segmented_inclusive_scan(s, in, io.view<int>(3), io.view<int>(1));
  }
};

Case sums(const vector<std::uint8_t>& in, const vector<int>& offsets) {
  const Folded folded(in, offsets, 0, std::plus<>{}, vector<int>(in.size(), junk<int>()));
  return Case().in(in).in(offsets).out(folded.totals, 1).out(folded.inclusive);
}

TYPED_TEST(TeamSegmented, SumsInTheOutputType) {
  const auto cases = each_length(
      [](Random& random, int n, int turn) {
        const auto in = random.items<std::uint8_t>(n);
        return sums(in, offsets_for(random, n, turn));
      },
      {Case("empty")
           .in(vector<std::uint8_t>{4, 5})
           .in(vector{0, 0, 2, 2})
           .out(vector{0, 9, 0})
           .out(vector{4, 9}),
       sums({9, 9, 5, 4}, {2, 4}), sums({1, 2}, {})});
  check_both<TypeParam, Sums>(cases, all_shapes);
  check_both<TypeParam, Sums>(cases, level0_full);
}

struct Compositions : Uses<tp::Reduce<Affine>, tp::Scan<Affine>> {
  TEAMPRIM_TEST_RUN {
    const auto offsets = io.lazy<std::size_t>(2);
    tp::segmented_reduce(s, io.lazy<Affine>(0), io.sink<Affine>(3), offsets, Affine(3, 7),
                         Compose{});
    tp::segmented_exclusive_scan(s, io.view<Affine>(0), io.view<Affine>(1), offsets, Affine(3, 7),
                                 Compose{});
  }
};

TYPED_TEST(TeamSegmentedKinds, OperandsKeepTheirOrderApartAndInPlace) {
  const auto cases = each_length([](Random& random, int n, int turn) {
    const auto in = random.items<Affine>(n);
    const auto offsets = offsets_for(random, n, turn);
    const bool in_place = turn % 3 != 0;
    const Folded folded(in, offsets, Affine(3, 7), Compose{},
                        in_place ? in : vector<Affine>(n, junk<Affine>()));
    return Case()
        .in_to_out(in, folded.exclusive, in_place)
        .in(converted<std::size_t>(offsets))
        .sink(folded.totals);
  });
  check_both<TypeParam, Compositions>(cases, all_shapes);
}

struct VisitSegments : Uses<tp::RunLength<int>> {
  TEAMPRIM_TEST_RUN {
    tp::for_each_in_segments(s, io.lazy<std::int64_t>(0), [&](int at, int segment, int rank) {
      Kokkos::atomic_fetch_add(io.data<int>(1) + at, 1 + segment);
      io.data<int>(2)[at] = rank;
    });
  }
};

TYPED_TEST(TeamSegmentedKinds, EachPositionIsVisitedOnceWithItsSegmentAndRank) {
  check_both<TypeParam, VisitSegments>(each_length([](Random& random, int n, int turn) {
    vector<std::int64_t> offsets(1, turn % 3);
    vector<int> visits(offsets[0], 0);
    vector<int> ranks = visits;
    while (size_of(visits) < n) {
      const int length = turn % 2 == 0 ? random.of_any_size(n) : std::max(0, random.below(20) - 17);
      for (int rank = 0; rank < length; ++rank) {
        visits.push_back(size_of(offsets));
        ranks.push_back(rank);
      }
      offsets.push_back(size_of(visits));
    }
    const vector<int> zeros(visits.size(), 0);
    return Case().in(offsets).in_out(zeros, visits).in_out(zeros, ranks);
  }));
}

// The operator notices an item of a gap.
struct WithGaps : Uses<tp::Reduce<int>, tp::Scan<int>, tp::RunLength<int>> {
  TEAMPRIM_TEST_RUN {
    const auto segments = tp::segments(io.view<int>(0), io.view<int>(1));
    const auto in = io.view<int>(2);
    const ModuloThree op{io.misused()};
    tp::segmented_reduce(s, in, io.view<int>(3), segments, 0, op);
    tp::segmented_inclusive_scan(s, in, io.view<int>(4), segments, op);
    tp::segmented_exclusive_scan(s, in, io.view<int>(5), segments, 0, op);
    tp::for_each_in_segments(s, segments, [&](int at, int segment, int rank) {
      Kokkos::atomic_fetch_add(io.data<int>(6) + at, 1 + 7 * segment + rank);
    });
  }
};

TYPED_TEST(TeamSegmentedKinds, GapsAreNeitherUsedNorChanged) {
  check_both<TypeParam, WithGaps>(each_length([](Random& random, int n, int turn) {
    const auto cuts = offsets_for(random, n, turn);
    vector<int> begins, ends, totals, in(n, 7), visits(n, 0);
    vector<int> upto(n, junk<int>());
    vector<int> before = upto;
    for (int i = 0; i + 1 < size_of(cuts); i += 1 + random.below(2)) {
      int sum = 0;
      for (int at = cuts[i]; at < cuts[i + 1]; ++at) {
        before[at] = sum;
        upto[at] = sum = (sum + (in[at] = random.below(3))) % 3;
        visits[at] = 1 + 7 * size_of(begins) + at - cuts[i];
      }
      begins.push_back(cuts[i]);
      ends.push_back(cuts[i + 1]);
      totals.push_back(sum);
    }
    return Case().in(begins).in(ends).in(in).out(totals).out(upto).out(before).in_out(vector(n, 0),
                                                                                      visits);
  }));
}

}  // namespace
}  // namespace team_test
