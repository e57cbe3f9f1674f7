// The candidates for the first k of many keys with a code. Radix select narrows a bracket until it
// reaches little beyond the k-th key, and a selection lists the keys up to there.
//
// Only the device knows how many passes that takes. All that may be needed are launched, and each
// begins by narrowing the bracket with the counts of the pass before.
#pragma once

#include <teamprim/backend/common/radix_select.hpp>
#include <teamprim/view/call.hpp>

namespace teamprim::detail {

inline constexpr int select_digit_bits = 11;

// Starts as zeros.
template <class Code>
struct SelectPass {
  Bracket<Code, select_digit_bits> bracket;
  SeenCodes<Code> seen;
};

template <class Keys, class Order>
struct CountInBracket {
  using Code = detail::Code<ItemOf<Keys>>;
  using Bounds = Bracket<Code, select_digit_bits>;
  struct Scratch {
    Index64 sums[Bounds::blocks];
    SeenCodes<Code> seen;
    int counts[Bounds::digits];
  };
  static constexpr int threads = 256;
  static constexpr int batch = 8;
  Keys keys;
  Order order;
  LongSpan<SelectPass<Code>> passes;
  LongSpan<Index64> counts;  // by pass, and then by digit
  Index64 k, room;
  int width, range, pass;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* memory, int part) const {
    Scratch& scratch = *static_cast<Scratch*>(static_cast<void*>(memory));
    Bounds bracket = pass > 0 ? passes[pass - 1].bracket
                              : Bounds::around(detail::code_of(keys[0], order), width, keys.size());
    if (pass > 0 && bracket.reach() > room) {
      bracket = bracket.narrowed(g, &counts[Index64{pass - 1} * Bounds::digits],
                                 passes[pass - 1].seen, k, scratch.sums);
    }
    if (part == 0 && g.rank() == 0) passes[pass].bracket = bracket;
    if (bracket.reach() <= room || pass == passes.size() - 1) return;

    g.share(Bounds::digits, [&](int digit) { scratch.counts[digit] = 0; });
    if (g.rank() == 0) scratch.seen = {};
    g.sync();
    const Index64 first = Index64{part} * range;
    const auto own = keys.window(first, count_from(first, keys.size(), range));
    bracket.count(g, scratch.counts, &scratch.seen, [&](const auto& take) {
      int at = g.rank();
      TEAMPRIM_DETAIL_NO_UNROLL
      for (; at + (batch - 1) * g.size() < own.size(); at += batch * g.size()) {
        Items<Code, batch> codes;
        TEAMPRIM_DETAIL_UNROLL
        for (int i = 0; i < batch; ++i) codes[i] = detail::code_of(own[at + i * g.size()], order);
        TEAMPRIM_DETAIL_UNROLL
        for (int i = 0; i < batch; ++i) take(codes[i], first + at + i * g.size());
      }
      TEAMPRIM_DETAIL_NO_UNROLL
      for (; at < own.size(); at += g.size()) take(detail::code_of(own[at], order), first + at);
    });
    g.sync();
    if (g.rank() == 0) scratch.seen.add_to(&passes[pass].seen);
    g.share(Bounds::digits, [&](int digit) {
      if (const Index64 count = scratch.counts[digit]; count > 0)
        Kokkos::atomic_add(&counts[Index64{pass} * Bounds::digits + digit], count);
    });
  }
};

template <class Code, class Order>
struct IsReached {
  const SelectPass<Code>* last_pass;
  Order order;

  template <class Key>
  TEAMPRIM_DETAIL_FN bool operator()(Index64 at, const Key& key) const {
    return last_pass->bracket.reaches(detail::code_of(key, order), at);
  }
};

template <class Code, class Index, class Order>
struct ListCandidate {
  LongSpan<Code> codes;
  LongSpan<Index> positions;
  Order order;

  template <class Key>
  TEAMPRIM_DETAIL_FN void operator()(Index64 at, const Key& key, bool /*kept*/,
                                     Index64 place) const {
    if (place >= codes.size()) return;
    codes[place] = detail::code_of(key, order);
    positions.put(place, at);
  }
};

// The places that no candidate takes sort last.
template <class Code, class Index>
struct PadCandidates {
  LongSpan<Code> codes;
  LongSpan<Index> positions;

  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const {
    codes[i] = ~Code{0};
    positions[i] = 0;
  }
};

// One pass over the positions must leave no more than the surplus inside.
inline Index64 room_for_candidates(Index64 k, Index64 count) {
  return k + k / 4 + (count >> (select_digit_bits - 1)) + 1;
}

// Returns positions, of which the first k are those of the first k keys, in order.
template <class Index, class Runner, class Keys, class Order>
LongSpan<Index> top_by_radix(Runner& runner, const Keys& keys, Index64 k, const Order& order) {
  using Key = ItemOf<Keys>;
  using Count = CountInBracket<Keys, Order>;
  const Index64 room = room_for_candidates(k, keys.size());
  // Nothing checks the bound of Below here, so it cannot be trusted.
  const int width = std::is_same_v<Order, Below> ? 8 * size_v<Key> : code_width<Key>(order);
  const int counting = ceil_div(width, select_digit_bits) + 1;
  const auto range = static_cast<int>(clamped<Index64>(
      round_up<Index64>(ceil_div(keys.size(), runner.busy_groups()), Count::threads * Count::batch),
      8 * Count::Bounds::digits, 1 << 30));
  const auto codes = runner.template take<Code<Key>>(room);
  const auto positions = runner.template take<Index>(room);
  runner.briefly([&] {
    const auto passes = runner.template take<SelectPass<Code<Key>>>(counting + 1);
    const auto counts = runner.template take<Index64>(Index64{counting} * Count::Bounds::digits);
    clear_view(runner, passes);
    clear_view(runner, counts);
    for (int pass = 0; pass <= counting; ++pass) {
      runner.template each_group<size_v<typename Count::Scratch>, Count::threads>(
          "count", pass < counting ? ceil_div(keys.size(), range) : 1,
          Count{keys, order, passes, counts, k, room, width, range, pass});
    }
    runner.each("pad", room, PadCandidates<Code<Key>, Index>{codes, positions});
    select_view<Emits::Kept>(
        runner, keys, IsReached<Code<Key>, Order>{passes.data + counting, order},
        ListCandidate<Code<Key>, Index, Order>{codes, positions, order}, NoValues{});
  });
  const auto pairs = detail::pairs_of(codes, positions);
  sort_view<Placement::InPlace>(runner, pairs, pairs, Less{});
  return positions;
}

}  // namespace teamprim::detail
