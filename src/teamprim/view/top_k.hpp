// The beginning of argsort, for any order. The back end picks candidates, or for a large k radix
// select does, and only those are sorted.
#pragma once

#include <teamprim/view/sort.hpp>
#include <teamprim/view/top_by_radix.hpp>

namespace teamprim {
namespace detail {

template <class From, class Indices>
struct Indirect {
  From from;
  Indices indices;
  TEAMPRIM_DETAIL_FN ItemOf<From> operator()(Index64 i) const {
    return from[static_cast<Index64>(indices[i])];
  }
};

// As top_by_radix.
template <class Index, class Runner, class Keys, class Order>
LongSpan<Index> top_by_comparing(Runner& runner, const Keys& items, Index64 k, const Order& order) {
  const LongSpan<Index> candidates = pick_view<Index>(runner, items, k, order);
  if (candidates.size() == 0) {
    const auto positions = runner.template take<Index>(items.size());
    sort_positions(runner, items, positions, order);
    return positions;
  }
  const Index64 count = candidates.size();
  const auto their_keys = runner.template take<ItemOf<Keys>>(count);
  copy_view(runner, "gather", their_keys,
            detail::generated(count, Indirect<Keys, LongSpan<Index>>{items, candidates}));
  const auto pairs = detail::pairs_of(their_keys, candidates);
  sort_view<Placement::InPlace>(runner, pairs, pairs, order);
  return candidates;
}

template <class Index, class Runner, class Keys, class Order>
LongSpan<Index> top_positions(Runner& runner, const Keys& items, Index64 k, const Order& order) {
  if constexpr (has_code_v<ItemOf<Keys>, Order>) {
    if (Runner::selects_by_radix(k, items.size(), size_v<ItemOf<Keys>>) &&
        2 * room_for_candidates(k, items.size()) < items.size())
      return top_by_radix<Index>(runner, items, k, order);
  }
  return top_by_comparing<Index>(runner, items, k, order);
}

// `keys_out` may be NoValues.
template <class Call, class Keys, class KeysOut, class Indices, class Order>
void top_of_whole(const Call& call, const Keys& items, [[maybe_unused]] const KeysOut& keys_out,
                  const Indices& out, const Order& order) {
  call.template require_order<ItemOf<Keys>>(order);
  call.require_indices(out, items.size() - 1);
  call.require_apart(out, items);
  if (out.size() == 0) return;
  using Index = ItemOr<Indices, Index64>;
  call.launch([&](auto& runner) {
    const LongSpan<Index> positions = top_positions<Index>(runner, items, out.size(), order);
    copy_view(runner, "write", out, positions.sub(0, out.size()));
    if constexpr (!std::is_same_v<KeysOut, NoValues>) {
      copy_view(runner, "write_keys", call.template fitted<ItemOf<Keys>>(runner, keys_out, "keys"),
                detail::generated(out.size(), Indirect<Keys, LongSpan<Index>>{items, positions}));
    }
  });
}

}  // namespace detail

/// Writes the positions of the first indices.size() keys in sorted order. If there are fewer keys,
/// the rest of `indices` stays untouched.
template <class Scope, class Keys, class Indices, class Order = Less, detail::ForViews<Scope> = 0>
void top_k(const Scope& s, const Keys& keys, const Indices& indices, const Order& order = {}) {
  const auto call = detail::view_call(s, "top_k");
  const auto items = call.input("keys", keys);
  detail::top_of_whole(call, items, detail::NoValues{},
                       call.output_up_to("indices", indices, items.size()), order);
}

namespace calls {

/// As top_k, and those keys go to `keys_out`.
template <class Scope, class Keys, class KeysOut, class Indices, class Order = Less,
          detail::ForViews<Scope> = 0>
void top_k_copy(const Scope& s, const Keys& keys, const KeysOut& keys_out, const Indices& indices,
                const Order& order = {}) {
  const auto call = detail::view_call(s, "top_k_copy");
  const auto items = call.input("keys", keys);
  const auto positions = call.output_up_to("indices", indices, items.size());
  const auto copies = call.output("keys_out", keys_out, positions.size());
  call.require_apart(copies, items, positions);
  detail::top_of_whole(call, items, copies, positions, order);
}

}  // namespace calls

}  // namespace teamprim
