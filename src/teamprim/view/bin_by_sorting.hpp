// Groups items by bin with a stable sort, in a time that does not depend on the bins' sizes.
#pragma once

#include <teamprim/backend/common/view/search.hpp>
#include <teamprim/view/sort.hpp>
#include <teamprim/view/table.hpp>

namespace teamprim::detail {

// Items in no bin go after the last.
template <class BinOfItem>
struct BinOrLast {
  using Converted = BinOfItem;
  BinOfItem bin_of_item;
  std::uint32_t bins;

  TEAMPRIM_DETAIL_FN std::uint32_t operator()(Index64 i) const {
    return static_cast<std::uint32_t>(
        lesser<std::uint64_t>(static_cast<std::uint64_t>(bin_of_item[i]), bins));
  }
};

template <class BinOfItem>
auto bins_or_last(const BinOfItem& bin_of_item, Index64 bins) {
  static_assert(is_integral_v<ItemOf<BinOfItem>>, "teamprim: bin numbers are integers.");
  return detail::generated(bin_of_item.size(),
                           BinOrLast<BinOfItem>{bin_of_item, static_cast<std::uint32_t>(bins)});
}

// The bins of the items: in the order of the permutation if `sorted`, or else in their own.
struct KnownBins {
  LongSpan<std::uint32_t> bins;
  bool sorted;
};

template <class Runner, class BinOfItem, class Offsets, class Permutation>
KnownBins group_by_bin(Runner& runner, const BinOfItem& bin_of_item, const Offsets& offsets,
                       const Permutation& permutation) {
  const Index64 count = bin_of_item.size();
  auto checked = bins_or_last(bin_of_item, offsets.size() - 1);
  if constexpr (Runner::counts_bins) {
    if (offsets.size() <= count) {
      const auto kept = runner.template take<std::uint32_t>(count);
      const auto starts = runner.template take<Index64>(offsets.size() + 1);
      copy_view(runner, "bins", kept, checked);
      distribute_view(
          runner, kept, starts,
          detail::pairs_of(detail::generated(count, Position<ItemOr<Permutation, Index64>>{}),
                           NoValues{}),
          detail::pairs_of(permutation, NoValues{}), count * size_v<std::uint32_t>);
      copy_view(runner, "offsets", offsets, starts.sub(0, offsets.size()));
      return {kept, /*sorted=*/false};
    }
  }
  auto sorted = argsort_into(runner, checked, permutation, Below{offsets.size()});
  auto numbers = detail::generated(offsets.size(), Position<std::uint32_t>{});
  search_each<Bound::Lower>(runner, "offsets", sorted, numbers, offsets, Less{});
  return {sorted, /*sorted=*/true};
}

struct BinSize {
  LongSpan<Index64> offsets;
  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 bin) const {
    return offsets[bin + 1] - offsets[bin];
  }
};

// Takes one item of the permutation, so the time does not grow with a table's width.
template <class Index, class Place>
struct PlaceSorted {
  LongSpan<Index64> offsets;
  LongSpan<Index> permutation;
  KnownBins known;
  Place place;

  TEAMPRIM_DETAIL_FN void operator()(Index64 at) const {
    const auto item = static_cast<Index64>(permutation[at]);
    const std::uint32_t bin = known.bins[known.sorted ? at : item];
    place(item, bin, bin < offsets.size() - 1 ? at - offsets[bin] : -1);
  }
};

// Calls place(item, bin, position in the bin) for each item, with -1 for one in no bin. Returns the
// bins' offsets.
template <class Runner, class BinOfItem, class Index, class Place>
LongSpan<Index64> place_by_sorting(Runner& runner, const BinOfItem& bin_of_item, Index64 bins,
                                   const LongSpan<Index>& permutation, const Place& place) {
  const LongSpan<Index64> offsets = runner.template take<Index64>(bins + 1);
  const KnownBins known = group_by_bin(runner, bin_of_item, offsets, permutation);
  runner.each("place", permutation.size(),
              PlaceSorted<Index, Place>{offsets, permutation, known, place});
  return offsets;
}

}  // namespace teamprim::detail
