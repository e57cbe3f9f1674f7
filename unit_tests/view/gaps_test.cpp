// The segmented calls on tp::segments.

#include "view/trial.hpp"

namespace view_test {
namespace {

TEAMPRIM_TEST_SUITE(ViewGaps, Backends);

struct Gaps {
  vector<int> begins, ends;
  int items = 0;

  Gaps(Random& random, int count, int longest, int widest_gap) {
    for (int i = 0; i < count; ++i) {
      begins.push_back(items += random.of_any_size(widest_gap));
      ends.push_back(items += random.of_any_size(longest));
    }
    items += widest_gap;
  }

  /// f(segment, begin, end)
  template <class F>
  void each(const F& f) const {
    for (int i = 0; i < size_of(begins); ++i) f(i, begins[i], ends[i]);
  }
};

void each_kind_of_gaps(Random& random, const std::function<void(const Gaps&)>& body) {
  for (const auto& [count, longest, widest_gap] :
       {std::tuple{0, 5, 5}, {3, 0, 0}, {2500, 9, 3}, {40, 20, 3000}, {12, 20000, 700}}) {
    SCOPED_TRACE(std::to_string(count) + " segments");
    body(Gaps(random, count, longest, widest_gap));
  }
}

// The operator notices an item of a gap.
TYPED_TEST(ViewGaps, ScansAndReductionsNeitherUseNorChangeThem) {
  Trial<TypeParam> t;
  each_kind_of_gaps(t.random, [&](const Gaps& gaps) {
    vector<int> items(gaps.items, 7);
    vector<int> upto = items;
    vector<int> before(gaps.items, junk<int>());
    vector<int> totals;
    gaps.each([&](int /*segment*/, int begin, int end) {
      int sum = 0;
      for (int i = begin; i < end; ++i) {
        before[i] = (sum + 1) % 3;
        upto[i] = sum = (sum + (items[i] = t.random.below(3))) % 3;
      }
      totals.push_back((sum + 2) % 3);
    });
    const auto segments = tp::segments(t.in(gaps.begins), t.lazy(converted<int64_t>(gaps.ends)));
    const auto in = t.in_out(items, upto);
    const auto sums = t.out(totals);
    const auto out = t.out(before);
    const ModuloThree op{t.misused()};
    tp::segmented_reduce(t.workspace, in, sums, segments, 2, op);
    tp::segmented_exclusive_scan(t.workspace, in, out, segments, 1, op);
    tp::segmented_inclusive_scan(t.workspace, in, in, segments, op);
    t.check();
  });
}

TYPED_TEST(ViewGaps, SortsAndTopKLeaveThemOut) {
  Trial<TypeParam> t;
  each_kind_of_gaps(t.random, [&](const Gaps& gaps) {
    const auto items = t.random.template between<int>(gaps.items, 0, 999);
    auto order = positions(gaps.items);
    gaps.each([&](int /*segment*/, int begin, int end) {
      std::stable_sort(order.begin() + begin, order.begin() + end,
                       [&](int a, int b) { return items[a] < items[b]; });
    });
    const auto segments = tp::segments(t.in(gaps.begins), t.in(gaps.ends));
    const auto keys = t.in_out(items, permuted(items, order));
    // The larger k takes a sort.
    for (const int k : {3, 129}) {
      if (k * size_of(gaps.begins) > 10000) continue;
      vector<int> rows(gaps.begins.size() * k, junk<int>());
      gaps.each([&](int segment, int begin, int end) {
        std::copy_n(order.begin() + begin, std::min(k, end - begin), rows.begin() + segment * k);
      });
      const Kokkos::View<int**, Kokkos::LayoutRight, typename TypeParam::memory_space> table(
          t.out(rows).data(), gaps.begins.size(), k);
      tp::segmented_top_k(t.workspace, keys, segments, table);
    }
    tp::segmented_sort_by_key(t.workspace, keys, t.in_out(positions(gaps.items), order), segments);
    t.check();
  });
}

struct NotePosition {
  int64_t* notes;
  KOKKOS_FUNCTION void operator()(int64_t at, int64_t segment, int64_t rank) const {
    notes[2 * segment + rank] = at;
  }
};

TYPED_TEST(ViewGaps, CostAVisitNoTime) {
  Trial<TypeParam> t;
  const int64_t far = int64_t{1} << 50;
  const auto segments = tp::segments(t.in(vector<int64_t>{3, far, 2 * far}),
                                     t.in(vector<int64_t>{5, far, 2 * far + 1}));
  const int64_t none = junk<int64_t>();
  const NotePosition note{t.out(vector<int64_t>{3, 4, none, none, 2 * far}).data()};
  t.run([&](auto& s) { tp::for_each_in_segments(s, segments, note); });
}

}  // namespace
}  // namespace view_test
