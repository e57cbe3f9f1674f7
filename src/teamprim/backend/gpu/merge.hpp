// Merging in registers by merge path (Green, McColl and Bader, "GPU Merge Path", 2012). Each thread
// searches its diagonal for where its outputs start, and merges I of them serially.
#pragma once

#include <teamprim/backend/common/merge.hpp>
#include <teamprim/backend/gpu/adjacent.hpp>
#include <teamprim/backend/gpu/exchange.hpp>

namespace teamprim::detail::gpu {

// How many items of sublist a lie before a thread's outputs, and before the next thread's. That one
// starts another merge, or has nothing to do, if `after` is 0 because these outputs are the last.
struct Taken {
  int before = 0;
  int after = 0;
};

// A thread's Taken, hashed over the merges that it took part in. Each item comes out once if every
// thread ends where the next one's search has put its start. Under a strict order and with sorted
// sublists it does.
struct Seams {
  unsigned starts = 0;
  unsigned ends = 0;

  TEAMPRIM_DETAIL_FN void note(Taken taken) {
    constexpr unsigned spread = 0x9E3779B1U;
    starts = starts * spread + static_cast<unsigned>(taken.before);
    ends = ends * spread + static_cast<unsigned>(taken.after);
  }

  template <class G>
  TEAMPRIM_DETAIL_FN void check(const G& g) const {
    const unsigned before = from_neighbour<Side::Left>(g, ends);
    require_consistent_order(g.rank() == 0 || before == starts);
  }
};

// Outputs [first, first + I) of the merge of two sublists in scratch, and where each lay. Sublist a
// lies before sublist b.
template <class Key, int I, class Order>
TEAMPRIM_DETAIL_FN Taken merge_block(const SharedItems<Key, I>& shared, Range a, Range b, int first,
                                     const Order& order, Items<Key, I>& keys,
                                     Items<int, I>& sources) {
  const int taken = detail::merge_path(
      reader(a.end - a.begin, [&](int i) { return shared[a.begin + i]; }),
      reader(b.end - b.begin, [&](int i) { return shared[b.begin + i]; }), first, order);
  int in_a = a.begin + taken;
  int in_b = b.begin + first - taken;
  const int last = b.end - 1;
  Key head_a = shared[lesser(in_a, last)];
  Key head_b = shared[lesser(in_b, last)];
  each_slot<I>([&](int i) {
    const bool from_b = in_b < b.end && (in_a >= a.end || order(head_b, head_a));
    keys[i] = from_b ? head_b : head_a;
    sources[i] = from_b ? in_b : in_a;
    if (i == I - 1) {
      in_a += from_b ? 0 : 1;
      return;
    }
    const Key next = shared[lesser(sources[i] + 1, last)];
    if (from_b) {
      head_b = next;
      ++in_b;
    } else {
      head_a = next;
      ++in_a;
    }
  });
  return {taken, first + I < (a.end - a.begin) + (b.end - b.begin) ? in_a - a.begin : 0};
}

// Merges two blocked tiles. `a` receives a whole tile of the result, or all of it, and `b` the
// rest.
template <class G, class Key, class Value, int I, class Order>
TEAMPRIM_DETAIL_FN void merge_items(const G& g, Items<Key, I>& a, Items<Value, I>& a_values,
                                    int a_count, Items<Key, I>& b, Items<Value, I>& b_values,
                                    int b_count, const Order& order) {
  const int whole = g.size() * I;
  const int total = a_count + b_count;
  const int first = g.rank() * I;
  const Range in_first{0, a_count};
  const Range in_second{whole, whole + b_count};
  Items<int, I> a_sources{};
  Items<int, I> b_sources{};

  const SharedItems<Key, I> keys(g.scratch());
  keys.put_block(g.rank(), a);
  keys.put_block(g.size() + g.rank(), b);
  g.sync();
  Checksum seams;
  const auto merge_from = [&](int place, Items<Key, I>& out, Items<int, I>& sources) {
    if (place >= total) return;
    const Taken taken = merge_block(keys, in_first, in_second, place, order, out, sources);
    note_piece(seams, total, place, taken.before, place + I, taken.after);
  };
  merge_from(first, a, a_sources);
  merge_from(whole + first, b, b_sources);
  g.sync();
  require_consistent_order(seams.balances(g));

  if constexpr (has_value_v<Value>) {
    const Items<Value, I> old_a = a_values;
    const Items<Value, I> old_b = b_values;
    each_slice<Value, I, 2>(g, in_second.end, [&](const auto& slice) {
      slice.write(old_a, BlockOf{g.rank()});
      slice.write(old_b, BlockOf{g.size() + g.rank()});
      g.sync();
      slice.read(a_values, [&](int i) { return a_sources[i]; });
      slice.read(b_values, [&](int i) { return b_sources[i]; });
    });
  }
}

}  // namespace teamprim::detail::gpu
