// The beginning of argsort, for any order. For a small k each team picks the first k of a range,
// and only those are sorted.
#pragma once

#include <teamprim/view/call.hpp>

namespace teamprim {
namespace detail {

template <class Keys, class Order>
struct PickCandidates {
  static constexpr int entries = clamped(16384 / size_v<Ranked<ItemOf<Keys>>>, 4, 1024);
  static constexpr int bytes = static_cast<int>(candidate_bytes<ItemOf<Keys>>(entries));
  static constexpr int range_size = 32768;
  Keys keys;
  Order order;
  LongSpan<Index64> candidates;
  int k;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* scratch, int part) const {
    const Index64 first = Index64{part} * range_size;
    const auto own = keys.window(first, count_from(first, keys.size(), range_size));
    top_k_row(
        g, RowScratch::at_level0(scratch, bytes), own, lesser(k, own.size()),
        writer([&](int place, int at) { candidates[Index64{part} * k + place] = first + at; }),
        order);
  }
};

template <class From, class Indices>
struct Indirect {
  From from;
  Indices indices;
  TEAMPRIM_DETAIL_FN ItemOf<From> operator()(Index64 i) const {
    return from[static_cast<Index64>(indices[i])];
  }
};

// `keys_out` may be NoValues.
template <class Call, class Keys, class KeysOut, class Indices, class Order>
void top_of_whole(const Call& call, const Keys& items, [[maybe_unused]] const KeysOut& keys_out,
                  const Indices& out, const Order& order) {
  call.template require_order<ItemOf<Keys>>(order);
  call.require_indices(out, items.size() - 1);
  call.require_apart(out, items);
  if (out.size() == 0) return;
  call.launch([&](auto& runner) {
    using Pick = PickCandidates<Keys, Order>;
    using Key = ItemOf<Keys>;
    const bool picks = out.size() <= Pick::entries / 2 && items.size() > 4 * out.size();
    const Index64 k = out.size();
    const Index64 count =
        picks ? items.size() / Pick::range_size * k + lesser(k, items.size() % Pick::range_size)
              : items.size();
    // Candidates lie in the order of their ranges, so a stable sort of them breaks ties by
    // position.
    const LongSpan<Index64> candidates = runner.template take<Index64>(count);
    const LongSpan<Key> their_keys = runner.template take<Key>(count);
    if (picks) {
      runner.template each_group<Pick::bytes>("pick", ceil_div(items.size(), Pick::range_size),
                                              Pick{items, order, candidates, static_cast<int>(k)});
    } else {
      copy_view(runner, "number", candidates, detail::generated(count, Position<Index64>{}));
    }
    copy_view(runner, "gather", their_keys,
              detail::generated(count, Indirect<Keys, LongSpan<Index64>>{items, candidates}));
    const auto pairs = detail::pairs_of(their_keys, candidates);
    sort_view<Placement::InPlace>(runner, pairs, pairs, order);
    copy_view(runner, "write", out, candidates.sub(0, k));
    if constexpr (!std::is_same_v<KeysOut, NoValues>) {
      copy_view(runner, "write_keys", call.template fitted<Key>(runner, keys_out, "keys"),
                their_keys.sub(0, k));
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
