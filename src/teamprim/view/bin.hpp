// Groups items by bin, in input order within each, whatever the bins' sizes. With offsets, the
// items whose bin is outside [0, bins) follow the last segment. A table has no place for them, so
// there -1 means "in no bin" and any other aborts.
#pragma once

#include <teamprim/view/bin_table.hpp>

namespace teamprim {
namespace detail {
namespace inert {

template <class Out>
struct RanksOption {
  Out out;
};

}  // namespace inert
using inert::RanksOption;

template <class T>
inline constexpr bool is_ranks_option_v = false;
template <class Out>
inline constexpr bool is_ranks_option_v<RanksOption<Out>> = true;

template <class Call, class Items>
NoValues ranks_among(const Call& /*call*/, const Items& /*items*/) {
  return {};
}

template <class Call, class Items, class First, class... Rest>
auto ranks_among(const Call& call, const Items& items, [[maybe_unused]] const First& first,
                 [[maybe_unused]] const Rest&... rest) {
  if constexpr (is_ranks_option_v<First>) {
    const auto ranks = call.output("ranks", first.out, items.size());
    static_assert(is_signed_v<ItemOr<decltype(ranks), Index64>>,
                  "teamprim: the ranks of bin are signed integers, to hold -1.");
    call.require_indices(ranks, items.size() - 1);
    call.require_apart(ranks, items);
    return ranks;
  } else {
    return detail::ranks_among(call, items, rest...);
  }
}

template <class Ranks>
struct PutRank {
  Ranks ranks;
  TEAMPRIM_DETAIL_FN void operator()(Index64 item, Index64 /*bin*/, Index64 rank) const {
    ranks.put(item, rank);
  }
};

struct Claim {
  std::uint32_t bin;
  int slot;
};

struct KeepClaim {
  LongSpan<Claim> claims;
  TEAMPRIM_DETAIL_FN void operator()(Index64 item, std::uint32_t bin, int slot) const {
    claims[item] = {bin, slot};
  }
};

template <class Offsets>
struct PutOffset {
  Offsets offsets;
  LongSpan<int> starts;
  TEAMPRIM_DETAIL_FN void operator()(Index64 bin, int start) const {
    offsets.put(bin, start);
    starts[bin] = start;
  }
};

template <class Permutation, class Ranks>
struct PlaceClaimed {
  LongSpan<Claim> claims;
  LongSpan<int> starts;
  Permutation permutation;
  Ranks ranks;

  TEAMPRIM_DETAIL_FN void operator()(Index64 item) const {
    const Claim own = claims[item];
    permutation.put(starts[own.bin] + own.slot, item);
    ranks.put(item, own.bin < starts.size() - 1 ? own.slot : -1);
  }
};

// A counting sort on atomic counters. The items in no bin have one more of those.
template <class Runner, class Items, class Offsets, class Permutation, class Ranks>
void group_in_any_order(Runner& runner, const Items& items, const Offsets& offsets,
                        const Permutation& permutation, const Ranks& ranks) {
  const auto counts = runner.template take<int>(offsets.size());
  const auto claims = runner.template take<Claim>(items.size());
  claim_slots_view(runner, bins_or_last(items, offsets.size() - 1), counts, counts.size(),
                   KeepClaim{claims}, /*width=*/items.size());
  scan_view<ScanKind::Exclusive>(
      runner, counts, detail::consumed(counts.size(), PutOffset<Offsets>{offsets, counts}), Sum{},
      Fold<int, Sum>(0), NoValues{});
  runner.each("place", items.size(),
              PlaceClaimed<Permutation, Ranks>{claims, counts, permutation, ranks});
}

template <bool Stable, class Runner, class Items, class Offsets, class Permutation, class Ranks>
void group_into_offsets(Runner& runner, const Items& items, const Offsets& offsets,
                        const Permutation& permutation, [[maybe_unused]] const Ranks& ranks) {
  if constexpr (!Stable) {
    if (suits_counters(runner, items.size(), offsets.size() - 1))
      return group_in_any_order(runner, items, offsets, permutation, ranks);
  }
  if constexpr (has_ranks_v<Ranks>) {
    const auto order = runner.template take<ItemOr<Permutation, Index64>>(items.size());
    const auto starts =
        place_by_sorting(runner, items, offsets.size() - 1, order, PutRank<Ranks>{ranks});
    copy_view(runner, "offsets", offsets, starts);
    copy_view(runner, "write", permutation, order);
  } else {
    group_by_bin(runner, items, offsets, permutation);
  }
}

template <class Call>
void require_bins(const Call& call, Index64 bins) {
  if (bins < 0) call.refuse("offsets needs one entry more than there are bins, but has none.");
  if (bins > KeyTraits<std::uint32_t>::greatest())
    call.refuse(bins, " bins are more than the 4294967295 possible.");
}

template <bool Stable, class Call, class Items, class Counts, class View, class Ranks, class Target>
auto bin_into_table(const Call& call, const Items& items, const Counts& counts, const View& view,
                    const Ranks& ranks, const Target& target) {
  const Index64 bins = call.length("counts", counts);
  auto sizes = call.output("counts", counts, bins);
  require_bins(call, bins);
  call.require_indices(sizes, items.size());
  call.require_apart(sizes, items, ranks);
  const auto table = table_of_positions(call, view, bins, items.size(), items, sizes, ranks);
  const Tabulation<typename View::value_type, Items, decltype(sizes), Ranks> tabulation{
      table, items, sizes, ranks};
  return tabulation.template run<Stable>(call, target);
}

template <bool Stable, class Call, class Items, class Offsets, class Out, class Ranks>
void bin_into_offsets(const Call& call, const Items& items, const Offsets& offsets, const Out& out,
                      const Ranks& ranks) {
  if constexpr (has_dynamic_rank_v<Out>) {
    if (detail::rank_of(out) == 2)
      call.refuse(Named("table", out), " is a DynRankView; pass into() for the largest count.");
  }
  const auto starts = call.output("offsets", offsets, call.length("offsets", offsets));
  const auto permutation = permutation_output(call, "permutation", out, items.size());
  require_bins(call, starts.size() - 1);
  call.require_indices(starts, items.size());
  call.require_apart(permutation, items, starts, ranks);
  call.require_apart(starts, items, ranks);
  call.launch([&](auto& runner) {
    group_into_offsets<Stable>(runner, items, starts,
                               pad_permutation(runner, permutation, items.size()), ranks);
  });
}

}  // namespace detail

namespace calls {

/// An option of bin: this output gets each item's position within its bin, or -1 in none.
template <class Out>
auto ranks(const Out& out) {
  detail::require_sequence<Out>();
  return detail::RanksOption<Out>{out};
}

}  // namespace calls

/// bin(s, bin_of_item, offsets, permutation[, options...]): the items of bin b are
/// permutation(offsets(b) .. offsets(b + 1)), and those in no bin come last. The rest of a longer
/// permutation becomes the identity.
///
/// bin(s, bin_of_item, counts, table[, options...][, into(largest)]), with a table of rank 2: they
/// are table(b, 0 .. counts(b)), as far as its width goes. The result is the largest count.
///
/// The options are ranks(view) and AnyOrder{}, in any order.
template <class Scope, class BinOfItem, class Sizes, class Out, class... Rest,
          detail::ForViews<Scope> = 0>
[[nodiscard]] auto bin(const Scope& s, const BinOfItem& bin_of_item, const Sizes& offsets_or_counts,
                       const Out& out, const Rest&... rest) {
  using namespace detail;
  constexpr int any_orders = (0 + ... + (std::is_same_v<Rest, AnyOrder> ? 1 : 0));
  constexpr int rankings = (0 + ... + (is_ranks_option_v<Rest> ? 1 : 0));
  constexpr int intos = (0 + ... + (is_into_v<Rest> ? 1 : 0));
  // The two forms return different types, so only into() can make a DynRankView a table.
  constexpr bool to_table = is_table<Out>() || (has_dynamic_rank_v<Out> && intos > 0);
  static_assert(any_orders <= 1 && rankings <= 1 && intos <= (to_table ? 1 : 0) &&
                    any_orders + rankings + intos == sizeof...(Rest),
                "teamprim: the options of bin are ranks(view), AnyOrder{} and, with a table, "
                "into(view), each at most once.");
  const auto call = view_call(s, "bin");
  const auto items = call.input("bin_of_item", bin_of_item);
  const auto positions = detail::ranks_among(call, items, rest...);
  if constexpr (to_table) {
    return bin_into_table<any_orders == 0>(call, items, offsets_or_counts, out, positions,
                                           into_of(rest...));
  } else {
    bin_into_offsets<any_orders == 0>(call, items, offsets_or_counts, out, positions);
  }
}

}  // namespace teamprim
