// Groups items by bin, in input order within each, whatever the bins' sizes. With offsets, the
// items whose bin is outside [0, bins) follow the last segment. A table has no place for them, so
// there -1 means "in no bin" and any other aborts.
#pragma once

#include <teamprim/view/merge.hpp>
#include <teamprim/view/sort.hpp>
#include <teamprim/view/table.hpp>

namespace teamprim {
namespace detail {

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

// The bins of the items: in the order of the permutation if `sorted`, or else in their own.
struct KnownBins {
  LongSpan<std::uint32_t> bins;
  bool sorted;
};

template <class Runner, class BinOfItem, class Offsets, class Permutation>
KnownBins group_by_bin(Runner& runner, const BinOfItem& bin_of_item, const Offsets& offsets,
                       const Permutation& permutation) {
  static_assert(is_integral_v<ItemOf<BinOfItem>>, "teamprim: bin numbers are integers.");
  const auto bins = static_cast<std::uint32_t>(offsets.size() - 1);
  const Index64 count = bin_of_item.size();
  auto checked = detail::generated(count, BinOrLast<BinOfItem>{bin_of_item, bins});
  if constexpr (Runner::counts_bins) {
    if (offsets.size() <= count / 4) {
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
  copy_view(runner, "offsets", offsets,
            detail::generated(offsets.size(),
                              FindPlace<Bound::Lower, decltype(sorted), decltype(numbers), Less>{
                                  sorted, numbers, {}}));
  return {sorted, /*sorted=*/true};
}

struct BinSize {
  LongSpan<Index64> offsets;
  TEAMPRIM_DETAIL_FN Index64 operator()(Index64 bin) const {
    return offsets[bin + 1] - offsets[bin];
  }
};

// Takes one item of the permutation to the table, so the time does not grow with the table's width.
template <class Index, class BinOfItem>
struct FillTable {
  Table<Index> table;
  LongSpan<Index64> offsets;
  LongSpan<Index> permutation;
  KnownBins known;
  BinOfItem bin_of_item;
  CarriedSite site;

  TEAMPRIM_DETAIL_FN void operator()(Index64 at) const {
    const auto item = static_cast<Index64>(permutation[at]);
    const Index64 bin = known.bins[known.sorted ? at : item];
    if (bin < offsets.size() - 1) {
      if (const Index64 slot = at - offsets[bin]; slot < table.width) table.put(bin, slot, item);
    } else if (const auto given = bin_of_item[item]; given != static_cast<ItemOf<BinOfItem>>(-1)) {
      site.stop("$(#) = # is no row of the table; -1 means in no bin.", item,
                static_cast<long long>(given));
    }
  }
};

template <class Call>
void require_bins(const Call& call, Index64 bins) {
  if (bins < 0) call.refuse("offsets needs one entry more than there are bins, but has none.");
  if (bins > KeyTraits<std::uint32_t>::greatest())
    call.refuse(bins, " bins are more than the 4294967295 possible.");
}

template <class Call, class Items, class Counts, class View, class Target>
auto bin_into_table(const Call& call, const Items& items, const Counts& counts, const View& view,
                    const Target& target) {
  using Index = typename View::value_type;
  const Index64 bins = call.length("counts", counts);
  const auto sizes = call.output("counts", counts, bins);
  require_bins(call, bins);
  call.require_indices(sizes, items.size());
  call.require_apart(sizes, items);
  const auto table = table_of_positions(call, view, bins, items.size(), items, sizes);
  return call.template run_for<Index64>(target, [&](auto& runner, const auto& largest) {
    const LongSpan<Index64> offsets = runner.template take<Index64>(bins + 1);
    const LongSpan<Index> permutation = runner.template take<Index>(items.size());
    const KnownBins known = group_by_bin(runner, items, offsets, permutation);
    copy_view(runner, "counts", sizes, detail::generated(bins, BinSize{offsets}));
    runner.each("table", items.size(),
                FillTable<Index, Items>{table, offsets, permutation, known, items,
                                        runner.site("bin_of_item")});
    reduce_view(runner, detail::generated(bins, BinSize{offsets}), Max{}, Fold<Index64, Max>(0),
                largest);
  });
}

}  // namespace detail

/// bin(s, bin_of_item, offsets, permutation): the items of bin b are permutation(offsets(b) ..
/// offsets(b + 1)), and those in no bin come last. The rest of a longer permutation becomes the
/// identity.
///
/// bin(s, bin_of_item, counts, table[, into(largest)]), with a table of rank 2: they are table(b, 0
/// .. counts(b)), as far as its width goes. The result is the largest count.
template <class Scope, class BinOfItem, class Sizes, class Out, class... Into,
          detail::ForViews<Scope> = 0>
[[nodiscard]] auto bin(const Scope& s, const BinOfItem& bin_of_item, const Sizes& offsets_or_counts,
                       const Out& out, const Into&... largest) {
  using namespace detail;
  // The two forms return different types, so only into() can make a DynRankView a table.
  constexpr bool to_table = is_table<Out>() || (has_dynamic_rank_v<Out> && sizeof...(Into) > 0);
  static_assert(options_v<Into...> == 0 && (to_table || sizeof...(Into) == 0),
                "teamprim: this call has too many arguments.");
  const auto call = view_call(s, "bin");
  const auto items = call.input("bin_of_item", bin_of_item);
  if constexpr (to_table) {
    return bin_into_table(call, items, offsets_or_counts, out, into_of(largest...));
  } else {
    if constexpr (has_dynamic_rank_v<Out>) {
      if (detail::rank_of(out) == 2)
        call.refuse(Named("table", out), " is a DynRankView; pass into() for the largest count.");
    }
    const auto offsets =
        call.output("offsets", offsets_or_counts, call.length("offsets", offsets_or_counts));
    const auto permutation = permutation_output(call, "permutation", out, items.size());
    require_bins(call, offsets.size() - 1);
    call.require_indices(offsets, items.size());
    call.require_apart(permutation, items, offsets);
    call.require_apart(offsets, items);
    call.launch([&](auto& runner) {
      group_by_bin(runner, items, offsets, pad_permutation(runner, permutation, items.size()));
    });
  }
}

}  // namespace teamprim
