// Claims on the rows of a table, and the plan for a long list of holes.

#include "kernels/harness.hpp"

namespace kernel_test {
namespace {

constexpr int claims = tp::detail::gpu::tuning::least_sampled_claims + 77;
constexpr int bins = 3000;
constexpr int width = 40;

struct NoteSlot {
  int* slots;
  KOKKOS_FUNCTION void operator()(std::int64_t item, std::int64_t /*bin*/,
                                  std::int64_t slot) const {
    slots[item] = static_cast<int>(slot);
  }
};

/// Checks the counts and the slots within the width. Returns how many items got the slot `width`.
int check_claims(const vector<Int>& cells) {
  const Array<Int> bin_of(cells);
  const Array<int> counts(vector<int>(bins, 7)), slots(vector<int>(claims, -2));
  expect_steps({"sample", "claim"}, [&] {
    tp::detail::view_call(Device(), "bin").launch([&](auto& runner) {
      tp::detail::gpu::claim_slots_view(runner, span_of(bin_of), span_of(counts), bins,
                                        NoteSlot{slots.data()}, width, /*looping=*/5);
    });
  });
  const vector<int> given = slots.to_host();
  vector<vector<int>> rows(bins + 1);
  for (int item = 0; item < claims; ++item)
    rows[cells[item]].push_back(std::min(given[item], width));
  EXPECT_TRUE(same_bits(rows[bins], vector<int>(rows[bins].size(), -1)));
  vector<int> sizes;
  for (int bin = 0; bin < bins; ++bin) {
    sizes.push_back(static_cast<int>(rows[bin].size()));
    vector<int> expected = positions(sizes.back());
    for (int& slot : expected) slot = std::min(slot, width);
    std::sort(rows[bin].begin(), rows[bin].end());
    EXPECT_TRUE(same_bits(rows[bin], expected)) << "bin " << bin;
  }
  EXPECT_TRUE(same_bits(counts.to_host(), sizes));
  return static_cast<int>(std::count(given.begin(), given.end(), width));
}

TEST(Kernels, CrowdedBinsAreCountedInScratch) {
  Random random(1);
  auto cells = random.between<Int>(claims, 0, bins);
  EXPECT_LT(check_claims(cells), bins);
  // Bins 0 and 233 compete for one entry of the cache.
  for (Int& cell : cells) {
    if (random.below(2) == 0) cell = random.below(2) * 233;
  }
  EXPECT_GT(check_claims(cells), claims / 8);
}

TEST(Kernels, ManyHolesAreCountedByTheLastTeamOrByAScan) {
  for (const int count : {3000, 64 * tp::detail::most_counts_of_a_group}) {
    // Every other position goes, the last one first.
    vector<int> holes = positions(count);
    vector<int> expected(count, -1);
    for (int k = 0; k < count; ++k) {
      holes[k] = 2 * (count - 1 - k);
      if (holes[k] < count) expected[k] = 2 * k + 1;
    }
    const Array<int> removed(holes), sources(holes);
    const Listener heard(Listener::For::launches);
    tp::fill_holes(Device(), removed.view(), 2 * count, sources.view());
    EXPECT_TRUE(same_bits(sources.to_host(), expected));
    const auto& steps = heard.kernels;
    EXPECT_EQ(std::count(steps.begin(), steps.end(), "teamprim::fill_holes::scan") > 0,
              count > 3000);
  }
}

}  // namespace
}  // namespace kernel_test
