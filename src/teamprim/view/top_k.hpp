// The beginning of argsort, for any order. For a small k each team picks the first k of a stretch,
// and only those are sorted.
#pragma once

#include <teamprim/view/call.hpp>

namespace teamprim {
namespace detail {

template <class Keys, class Order>
struct PickCandidates {
  static constexpr int entries = clamped(16384 / size_v<Ranked<ItemOf<Keys>>>, 4, 1024);
  static constexpr int bytes = static_cast<int>(candidate_bytes<ItemOf<Keys>>(entries));
  static constexpr int stretch = 32768;
  Keys keys;
  Order order;
  Strip<Index64> candidates;
  int k;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* scratch, int part) const {
    const Index64 first = Index64{part} * stretch;
    const auto own = keys.window(first, count_from(first, keys.size(), stretch));
    top_k_row(
        g, RowScratch{scratch, bytes, true, nullptr, 0}, own, lesser(k, own.size()),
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

}  // namespace detail

/// Writes the positions of the first indices.size() keys in sorted order. If there are fewer keys,
/// the rest of `indices` stays untouched.
template <class Scope, class Keys, class Indices, class Order = Less, detail::ForViews<Scope> = 0>
void top_k(const Scope& s, const Keys& keys, const Indices& indices, const Order& order = {}) {
  using namespace detail;
  const auto call = view_call(s, "top_k");
  auto items = call.input(keys);
  const auto out = call.output_up_to(indices, items.size());
  call.template require_order<ItemOf<decltype(items)>>(order);
  call.require_indices(out, items.size() - 1);
  call.require_apart(out, items);
  if (out.size() == 0) return;
  call.run([&](auto& run) {
    using Pick = PickCandidates<decltype(items), Order>;
    using Key = ItemOf<decltype(items)>;
    const bool picks = out.size() <= Pick::entries / 2 && items.size() > 4 * out.size();
    const Index64 k = out.size();
    const Index64 count =
        picks ? items.size() / Pick::stretch * k + lesser(k, items.size() % Pick::stretch)
              : items.size();
    // Candidates lie in the order of their stretches, so a stable sort of them breaks ties by
    // position.
    const Strip<Index64> candidates = run.template take<Index64>(count);
    const Strip<Key> their_keys = run.template take<Key>(count);
    if (picks) {
      run.template each_group<Pick::bytes>("pick", ceil_div(items.size(), Pick::stretch + 0),
                                           Pick{items, order, candidates, static_cast<int>(k)});
    } else {
      copy_view(run, "number", candidates, detail::generated(count, Position<Index64>{}));
    }
    copy_view(
        run, "gather", their_keys,
        detail::generated(count, Indirect<decltype(items), Strip<Index64>>{items, candidates}));
    const auto pairs = detail::pairs_of(their_keys, candidates);
    sort_view<true>(run, pairs, pairs, order);
    copy_view(run, "write", out, candidates.sub(0, k));
  });
}

}  // namespace teamprim
