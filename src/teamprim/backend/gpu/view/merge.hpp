// Merging by merge path, a tile of output per team. A warp searches the diagonals at the tile's two
// ends; the team then loads what lies between them, and merges that as in ../merge.hpp. Where
// tiles are many, a kernel before searches all diagonals, and no team waits for its own search.
#pragma once

#include <teamprim/backend/gpu/search.hpp>
#include <teamprim/backend/gpu/sort.hpp>
#include <teamprim/backend/gpu/view/runner.hpp>

namespace teamprim::detail::gpu {

// The tile of the sorts that start from sorted sublists.
template <class Key, class Value, int Threads = tuning::segment_sort_threads<Key>>
struct SublistShape {
  static constexpr int threads = Threads;
  static constexpr int items = tuning::long_sort_items<Key>;
  static constexpr int tile = threads * items;
  using Body = TeamBody<threads, tile * sort_item_bytes_v<Key, Value>, 2 * size_v<Index64>>;
};

template <class G, class A, class B, class Order>
TEAMPRIM_DETAIL_FN Index64 warp_merge_path(const G& g, const A& a, const B& b, Index64 outputs,
                                           const Order& order) {
  return warp_partition_point(g, larger<Index64>(0, outputs - b.size()), lesser(outputs, a.size()),
                              [&](Index64 i) { return !order(b[outputs - 1 - i], a[i]); });
}

// Neighbouring teams search for the split between them on their own, and an order that is not
// strict may not give them the same one. So each leaves its finding in a word that they share, and
// the second compares.
struct SharedSplits {
  std::uint64_t* words;  // this tile's start and end; zero before the first pass
  int pass;
  const Index64* found;  // the same two splits, if a kernel has searched them, or null

  TEAMPRIM_DETAIL_FN void agree(int end, Index64 split) const {
    constexpr int split_bits = 56;
    const std::uint64_t own =
        static_cast<std::uint64_t>(pass + 1) << split_bits | static_cast<std::uint64_t>(split);
    const std::uint64_t other = fetch_exchange(words + end, own);
    require_consistent_order(other == own || (other ^ own) >> split_bits != 0);
  }
};

// Finds the split at the start of each tile.
template <class Body>
struct SearchSplit {
  Body body;
  TEAMPRIM_DETAIL_FN void operator()(Index64 tile) const { body.found[tile] = body.split(tile); }
};

// Outputs [first, first + count) of the merge of the pairs a and b, written from out's start on.
// Sorted says that a strict order has sorted both.
template <int I, bool Sorted, class G, class A, class B, class KeysOut, class ValuesOut,
          class Order>
TEAMPRIM_DETAIL_FN void merge_tile(const G& g, Index64* splits,
                                   [[maybe_unused]] const SharedSplits& shared_splits, const A& a,
                                   const B& b, Index64 first, int count, const KeysOut& keys_out,
                                   const ValuesOut& values_out, const Order& order) {
  using Key = typename A::Key;
  using Value = typename A::Value;
  for (int end = g.warp(); end < 2; end += g.warps()) {
    const Index64 outputs = first + end * count;
    const Index64 split = outputs == a.size() + b.size() ? a.size()
                          : shared_splits.found != nullptr
                              ? shared_splits.found[end]
                              : warp_merge_path(g, a.keys, b.keys, outputs, order);
    if (g.lane() == 0) splits[end] = split;
  }
  g.sync();
  const Index64 in_a = splits[0];
  const Index64 in_b = first - in_a;
  // The bounds change nothing for sorted input, and keep any other within its arrays.
  const auto from_a = static_cast<int>(
      clamped<Index64>(splits[1] - in_a, larger<Index64>(0, count - (b.size() - in_b)), count));
  if constexpr (!Sorted) require_consistent_order(from_a == splits[1] - in_a);
  const auto joined = [&](const auto& left, const auto& right) {
    return reader(count, [&, from_a](int i) -> ItemOf<std::decay_t<decltype(left)>> {
      return i < from_a ? left[in_a + i] : right[in_b - from_a + i];
    });
  };

  Items<Key, I> keys;
  Items<int, I> sources{};
  const SharedItems<Key, I> shared(g.scratch());
  load_direct<Striped>(g, joined(a.keys, b.keys), keys);
  each_item<Striped, I>(g, count, [&](int i, int at) { shared.put(at, keys[i]); });
  g.sync();
  Seams seams;
  if (g.rank() * I < count)
    seams.note(merge_block(shared, Range{0, from_a}, Range{from_a, count}, g.rank() * I, order,
                           keys, sources));
  g.sync();
  if constexpr (!Sorted) seams.check(g);
  store_items<Access::Transpose, Blocked>(g, keys_out, keys);

  if constexpr (has_value_v<Value> && sizeof(Value) <= widest_access) {
    Items<Value, I> values;
    load_direct<Striped>(g, joined(a.values, b.values), values);
    route(g, values, count, own_positions<Striped, I>(g), [&](int i) { return sources[i]; });
    store_items<Access::Transpose, Blocked>(g, values_out, values);
  } else if constexpr (has_value_v<Value>) {
    const auto values = joined(a.values, b.values);
    each_guarded<Blocked, I>(g, count, [&](int i, int at) {
      values_out.put(at, values[lesser(sources[i], count - 1)]);
    });
  }
  if constexpr (!is_strict_v<Key, Order>) {
    if (const int end = g.rank(); end < 2 && shared_splits.found == nullptr) {
      const Index64 outputs = first + end * count;
      if (outputs > 0 && outputs < a.size() + b.size())
        shared_splits.agree(end, in_a + end * from_a);
    }
  }
}

template <class A, class B, class Out, class Order>
struct MergeBody : SublistShape<typename A::Key, typename A::Value>::Body {
  using Shape = SublistShape<typename A::Key, typename A::Value>;
  A a;
  B b;
  Out out;
  Order order;
  LongSpan<std::uint64_t> shared_splits;
  LongSpan<Index64> found;

  TEAMPRIM_DETAIL_FN Index64 split(Index64 tile) const {
    return detail::merge_path(a.keys, b.keys, tile * Shape::tile, order);
  }

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    const Index64 first = Index64{team} * Shape::tile;
    const int count = count_from(first, out.size(), Shape::tile);
    const SharedSplits own{shared_splits.size() > 0 ? &shared_splits[team] : nullptr, 0,
                           found.size() > 0 ? &found[team] : nullptr};
    merge_tile<Shape::items, false>(g, MergeBody::template kept<Index64>(g), own, a, b, first,
                                    count, out.keys.window(first, count),
                                    out.values.window(first, count), order);
  }
};

template <class Exec, class A, class B, class Out, class Order>
void merge_view(Runner<Exec>& runner, const A& a, const B& b, const Out& out, const Order& order,
                int least_searched = tuning::least_searched_tiles) {
  using Body = MergeBody<A, B, Out, Order>;
  const Index64 tiles = ceil_div(out.size(), Body::Shape::tile);
  const auto found = runner.template take<Index64>(tiles < least_searched ? 0 : tiles);
  const bool must_agree = !is_strict_v<typename A::Key, Order> && tiles > 1 && found.size() == 0;
  const auto shared_splits = runner.template take<std::uint64_t>(must_agree ? tiles : 0);
  clear_view(runner, shared_splits);
  const Body body{{}, a, b, out, order, shared_splits, found};
  runner.each("merge_paths", found.size(), SearchSplit<Body>{body});
  runner.teams("merge", tiles, body);
}

}  // namespace teamprim::detail::gpu
