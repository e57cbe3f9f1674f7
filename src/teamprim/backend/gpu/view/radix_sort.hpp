// Onesweep LSD radix sort (Adinets and Merrill, "Onesweep: A Faster Least Significant Digit Radix
// Sort for GPUs", 2022), with 8-bit digits.
//
// Invariant: after pass p, the keys are sorted stably by their p + 1 lowest digits.
//
// 1. One kernel counts every digit of every key, and its last team turns the counts into starts.
// 2. In each pass a team takes a tile and ranks its keys by their digit.
// 3. It learns by decoupled look-back where its keys of each digit go, or from digit_spine.hpp.
// 4. It writes them through scratch, so that neighbouring threads write neighbouring places.
//
// A pass whose digit is the same in all keys does nothing. Only the device knows which those are,
// so each kernel works out for itself which buffer holds the keys.
#pragma once

#include <teamprim/backend/common/row_scratch.hpp>
#include <teamprim/backend/gpu/load_store.hpp>
#include <teamprim/backend/gpu/radix_rank.hpp>
#include <teamprim/backend/gpu/view/digit_spine.hpp>
#include <teamprim/backend/gpu/view/scan.hpp>
#include <teamprim/core/order.hpp>

namespace teamprim::detail::gpu {

template <class Unsigned>
TEAMPRIM_DETAIL_FN int digit_of_code(Unsigned code, int pass) {
  return static_cast<int>(code >> (8 * pass) & (radix_digits - 1));
}

template <class Key, class Order>
TEAMPRIM_DETAIL_FN int digit_of(const Key& key, const Order& order, int pass) {
  return digit_of_code(detail::code_of(key, order), pass);
}

// Zeroed words: the passes that move keys, a counter of finished teams, each pass's counters of
// taken and of moved tiles, digit counts, and the tiles' records.
struct RadixState {
  static constexpr int header = 32;
  std::uint64_t* words;
  int passes;
  bool starts_in_spare;
  bool wide_records;

  TEAMPRIM_DETAIL_FN std::uint64_t& moving() const { return words[0]; }
  TEAMPRIM_DETAIL_FN std::uint64_t* finished() const { return words + 1; }
  TEAMPRIM_DETAIL_FN std::uint64_t* tile_counter(int pass) const { return words + 2 + pass; }
  TEAMPRIM_DETAIL_FN std::uint64_t* moved_tiles(int pass) const { return words + 16 + pass; }
  // Counts at first, then where each digit starts.
  TEAMPRIM_DETAIL_FN std::uint64_t* starts(int pass) const {
    return words + header + pass * radix_digits;
  }
  TEAMPRIM_DETAIL_FN int sweeps_before(int pass) const {
    return count_ones(static_cast<unsigned>(moving()) & ((1U << pass) - 1));
  }
  TEAMPRIM_DETAIL_FN bool in_spare_before(int pass) const {
    return (sweeps_before(pass) % 2 != 0) != starts_in_spare;
  }
  TEAMPRIM_DETAIL_FN auto prefixes([[maybe_unused]] int pass, [[maybe_unused]] int tiles) const {
    if constexpr (has_team_progress) {
      return DigitLookBack{starts(passes), wide_records, sweeps_before(pass)};
    } else {
      return DigitSpine{starts(passes), tiles};
    }
  }
};

// In its place, a sampler gets a team of the count, and sets `skipped` to the number of low digits
// that may stay unsorted. The count sets that to 0 if it would spare too few passes.
struct NoSampler {
  static constexpr int teams = 0;
};

template <class Keys, class Copy, class Order, class Sampler>
struct CountDigitsBody : TeamBody<radix_digits, per_warp_bytes<std::uint64_t>(radix_digits),
                                  size_v<ItemOf<Keys>> * radix_digits * size_v<int>> {
  using Key = ItemOf<Keys>;
  static constexpr int chunk = is_span_v<Keys> ? tuning::scan_chunk<Key> : 1;
  static constexpr int rounds = 16 / chunk;
  static constexpr int tile = radix_digits * chunk * rounds;
  Keys keys;
  Copy copy;  // of the keys, or NoValues
  Order order;
  RadixState state;
  bool first_pass_moves;
  CarriedSite site;
  Sampler sampler;
  // The passes cover only the bits that Below promises.
  static constexpr bool checks_bound = std::is_same_v<Order, Below> && is_integral_v<Key>;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    int* const counts = CountDigitsBody::template kept<int>(g);
    if (team >= Sampler::teams) {
      count_digits(g, counts, team - Sampler::teams, teams - Sampler::teams);
    } else if constexpr (Sampler::teams > 0) {
      sampler(g, counts, keys, order);
    }
    if (finishes_last(g, state.finished(), teams)) find_starts(g);
  }

 private:
  template <class G>
  TEAMPRIM_DETAIL_FN void count_digits(const G& g, int* counts, int team, int teams) const {
    for (int pass = 0; pass < state.passes; ++pass) counts[pass * radix_digits + g.rank()] = 0;
    [[maybe_unused]] Code<Key> greatest = 0;
    g.sync();
    TEAMPRIM_DETAIL_NO_UNROLL
    for (Index64 first = Index64{team} * tile; first < keys.size();
         first += Index64{teams} * tile) {
      const auto own = keys.window(first, count_from(first, keys.size(), tile));
      const auto at = [&](int i) { return (i / chunk * g.size() + g.rank()) * chunk + i % chunk; };
      Items<Key, chunk * rounds> x{};
      each_slot<rounds>(
          [&](int r) { load_chunk<chunk, void>(own, at(r * chunk), own.size(), x, r * chunk); });
      each_slot<chunk * rounds>([&](int i) {
        if (at(i) >= own.size()) return;
        if constexpr (checks_bound) greatest = larger(greatest, static_cast<Code<Key>>(x[i]));
        copy.put(first + at(i), x[i]);
        const Code<Key> code = detail::code_of(x[i], order);
        each_slot<size_v<Key>>([&](int pass) {
          if (pass < state.passes)
            fetch_add(counts + pass * radix_digits + digit_of_code(code, pass), 1);
        });
      });
    }
    if constexpr (checks_bound) {
      if (greatest >= order.bound) {
        site.stop("$ has the key #, outside the [0, #) of Below.",
                  static_cast<long long>(static_cast<Key>(greatest)),
                  static_cast<long long>(order.bound));
      }
    }
    g.sync();
    for (int pass = 0; pass < state.passes; ++pass) {
      const auto found = static_cast<std::uint64_t>(counts[pass * radix_digits + g.rank()]);
      if (found > 0) fetch_add(state.starts(pass) + g.rank(), found);
    }
  }

  template <class G>
  TEAMPRIM_DETAIL_FN void find_starts(const G& g) const {
    unsigned moving = first_pass_moves ? 1 : 0;
    std::uint64_t next = load_relaxed(state.starts(0) + g.rank());
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int pass = 0; pass < state.passes; ++pass) {
      std::uint64_t count = next;
      if (pass + 1 < state.passes) next = load_relaxed(state.starts(pass + 1) + g.rank());
      if (!g.any(count == static_cast<std::uint64_t>(keys.size()))) moving |= 1U << pass;
      if (pass > 0 && (moving >> pass & 1U) == 0) continue;
      scan_value<ScanKind::Exclusive>(g, count, Sum{}, Fold<std::uint64_t, Sum>{});
      state.starts(pass)[g.rank()] = count;
    }
    if (g.rank() != 0) return;
    if constexpr (Sampler::teams > 0) {
      int* const skipped = sampler.skipped;
      const unsigned spared = moving & ((1U << *skipped) - 1) & ~(first_pass_moves ? 1U : 0U);
      if (count_ones(spared) >= tuning::least_spared_passes) {
        moving &= ~spared;
      } else {
        *skipped = 0;
      }
    }
    state.moving() = moving;
  }
};

template <Placement Where, class Exec, class Keys, class Copy, class Order, class Sampler>
void count_digits_view(Runner<Exec>& runner, const Keys& keys, const Copy& copy, const Order& order,
                       const RadixState& state, const Sampler& sampler) {
  using Body = CountDigitsBody<Keys, Copy, Order, Sampler>;
  // Each team adds all its counts to the same words, so beyond a few it takes a tile for each two
  // digits.
  const Index64 tiles = ceil_div(keys.size(), Body::tile);
  const Index64 counters = clamped<Index64>(tiles / ceil_div(state.passes, 2),
                                            lesser<Index64>(tiles, tuning::cheap_digit_teams),
                                            tuning::looping_teams / 2 - Sampler::teams);
  runner.teams(
      "count_digits", Sampler::teams + larger(counters, keys.size() >> 30),
      Body{{}, keys, copy, order, state, Where == Placement::Apart, runner.site("keys"), sampler});
}

// The one or two columns of values that travel with the keys.
template <class Values>
TEAMPRIM_DETAIL_FN Pairs<Values, NoValues> as_columns(const Values& values) {
  return {values, {}};
}
template <class First, class Second>
TEAMPRIM_DETAIL_FN Pairs<First, Second> as_columns(const Pairs<First, Second>& values) {
  return values;
}

// What a value takes of the scratch. A wide one goes straight to its place.
template <class Value>
inline constexpr int staged_size_v = has_value_v<Value> && sizeof(Value) <= widest_access
                                         ? size_v<Value>
                                         : 0;

template <class Target>
struct RadixShape {
  using Key = typename Target::Key;
  using Columns = decltype(as_columns(std::declval<Target>().values));
  using First = typename Columns::Key;
  using Second = typename Columns::Value;
  static constexpr int pair_bytes =
      PairBuffer<Key, First>::item_bytes + (has_value_v<Second> ? size_v<Second> : 0);
  static constexpr int widest =
      largest_of(size_v<Key>, staged_size_v<First>, staged_size_v<Second>);
  static constexpr Tiling tiling = tuning::radix<pair_bytes, widest, has_value_v<First>>;
  static constexpr bool counts_early = tuning::radix_early_counts<widest, has_value_v<First>>;
  static constexpr int window = tuning::radix_window<widest, has_value_v<First>>;
  static constexpr int threads = tiling.threads;
  static constexpr int items = tiling.items * 8 / larger(widest, 8);
  static constexpr int tile = threads * items;
  // Most passes over wide keys are idle, so they share one launch.
  static constexpr bool joins_passes = has_team_progress && sizeof(Key) > 4;
  using Body = TeamBody<threads, larger(tile* widest, rank_bytes_v<threads, items>),
                        (radix_digits + 1) * size_v<Index64>, tiling.teams>;
};

// The upsweep of a pass, for a DigitSpine.
template <int Tile, class Keys, class Order>
struct TileDigitsBody : TeamBody<radix_digits, radix_digits * size_v<int>> {
  Keys main;
  Keys spare;
  Order order;
  RadixState state;
  int pass;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    if ((state.moving() >> pass & 1U) == 0) return;
    const Keys from = state.in_spare_before(pass) ? spare : main;
    const Index64 first = Index64{team} * Tile;
    int* const counts = g.template scratch<int>();
    counts[g.rank()] = 0;
    g.sync();
    g.share(count_from(first, from.size(), Tile),
            [&](int at) { fetch_add(counts + gpu::digit_of(from[first + at], order, pass), 1); });
    g.sync();
    DigitSpine{state.starts(state.passes), teams}.entry(team, g.rank()) =
        static_cast<std::uint64_t>(counts[g.rank()]);
  }
};

// Moves the keys from the buffer that they are in to the other one.
template <class Source, class Target, class Order>
struct RadixPassBody : RadixShape<Target>::Body {
  using Key = typename Target::Key;
  using Shape = RadixShape<Target>;
  static constexpr int items = Shape::items;
  Source main_source;
  Source spare_source;
  Target main;
  Target spare;
  Order order;
  RadixState state;
  Range passes;  // a single one, unless the shape joins them
  int tiles;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    const unsigned moving =
        static_cast<unsigned>(state.moving()) & ((1U << passes.end) - (1U << passes.begin));
    if (moving == 0) return;
    if constexpr (Shape::joins_passes) {
      run_passes(g, moving);
    } else {
      move_tile(g, passes.begin, has_team_progress ? take_tile(g, passes.begin) : team);
    }
  }

 private:
  // Teams take tiles by ticket, so before a pass they wait only for teams that are running.
  template <class G>
  TEAMPRIM_DETAIL_FN void run_passes(const G& g, unsigned moving) const {
    const auto all = static_cast<std::uint64_t>(tiles);
    const int last = bit_width(moving) - 1;
    if (g.any(g.rank() == 0 && load_relaxed(state.tile_counter(last)) >= all)) return;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (;; moving &= moving - 1) {
      const int pass = lowest_lane(moving);
      std::uint64_t moved = 0;
      TEAMPRIM_DETAIL_NO_UNROLL
      for (int number = 0; (number = take_tile(g, pass)) < tiles; ++moved) {
        move_tile(g.with_opaque_rank(number), pass, number);
        g.sync();
      }
      if (pass == last) return;
      if (g.rank() == 0) {
        fence_device();
        fetch_add(state.moved_tiles(pass), moved);
        while (load_relaxed(state.moved_tiles(pass)) < all) backoff(tuning::poll_pause);
        fence_device();
      }
      g.sync();
    }
  }

  template <class G>
  TEAMPRIM_DETAIL_FN int take_tile(const G& g, int pass) const {
    if constexpr (Shape::counts_early) RadixPassBody::template kept<int>(g)[g.rank()] = 0;
    return next_tile_id(g, state.tile_counter(pass),
                        RadixPassBody::template kept<int>(g, radix_digits * size_v<Index64>));
  }

  template <class G>
  TEAMPRIM_DETAIL_FN void move_tile(const G& g, int pass, int number) const {
    const bool in_spare = state.in_spare_before(pass);
    const Source from = in_spare ? spare_source : main_source;
    const Target to = in_spare ? main : spare;
    const DigitPrefixes prefixes = state.prefixes(pass, tiles);
    // Per digit: where the tile's first key would go if it had that digit. Before, its early count.
    Index64* const shifts = RadixPassBody::template kept<Index64>(g);
    [[maybe_unused]] int* const early_counts = RadixPassBody::template kept<int>(g);
    if constexpr (Shape::counts_early) {
      static_assert(Shape::threads == radix_digits);
      prefetch_ahead(g, from.keys, number, Shape::tile);
    }
    const Index64 first = Index64{number} * Shape::tile;
    const int count = count_from(first, to.size(), Shape::tile);

    if constexpr (sizeof(typename Shape::First) > 4)
      prefetch_ahead(g, from.values, number, Shape::tile, 0);
    Items<Key, items> keys;
    Items<int, items> ranks;
    load_direct<WarpStriped>(g, from.keys.window(first, count), keys);
    fill_items<WarpStriped>(g, ranks, count,
                            [&](int i, int /*at*/) { return gpu::digit_of(keys[i], order, pass); });
    if constexpr (Shape::counts_early) {
      each_item<WarpStriped, items>(
          g, count, [&](int i, int /*at*/) { fetch_add(early_counts + ranks[i], 1); });
      g.sync();
      prefixes.announce(number, g.rank(), early_counts[g.rank()]);
    }
    int digit_start = 0;
    int digit_count = 0;
    rank_digits<8, WarpStriped>(g, ranks, count, [&](int digit, int start, int found) {
      if (!Shape::counts_early) prefixes.announce(number, digit, found);
      digit_start = start;
      digit_count = found;
    });

    Key* const staged = g.template scratch<Key>();
    each_item<WarpStriped, items>(g, count, [&](int i, int /*at*/) { staged[ranks[i]] = keys[i]; });
    const auto from_values = as_columns(from.values);
    const auto to_values = as_columns(to.values);
    const auto firsts =
        load_values<typename Shape::First>(g, from_values.keys.window(first, count));
    if (const int digit = g.rank(); digit < radix_digits) {
      shifts[digit] =
          prefixes.place<Shape::window>(number, digit, digit_count, state.starts(pass)[digit]) -
          digit_start;
    }
    g.sync();

    Items<std::uint8_t, items> digits{};
    each_item<Striped, items>(g, count, [&](int i, int at) {
      const Key key = staged[at];
      digits[i] = static_cast<std::uint8_t>(gpu::digit_of(key, order, pass));
      to.keys.put(shifts[digits[i]] + at, key);
    });
    const auto seconds =
        load_values<typename Shape::Second>(g, from_values.values.window(first, count));
    const auto move = [&](const auto& source, const auto& values, const auto& target) {
      using Value = ItemOf<std::decay_t<decltype(target)>>;
      if constexpr (staged_size_v<Value> != 0) {
        Value* const staged_values = g.template scratch<Value>();
        g.sync();
        each_item<WarpStriped, items>(
            g, count, [&](int i, int /*at*/) { staged_values[ranks[i]] = values[i]; });
        g.sync();
        each_item<Striped, items>(g, count, [&](int i, int at) {
          target.put(shifts[digits[i]] + at, staged_values[at]);
        });
      } else if constexpr (has_value_v<Value>) {
        each_guarded<WarpStriped, items>(g, count, [&](int i, int at) {
          target.put(shifts[gpu::digit_of(keys[i], order, pass)] + ranks[i], source[first + at]);
        });
      }
    };
    move(from_values.keys, firsts, to_values.keys);
    move(from_values.values, seconds, to_values.values);
  }

  // Values are asked for well before they are needed.
  template <class Value, class G, class Window>
  TEAMPRIM_DETAIL_FN static auto load_values([[maybe_unused]] const G& g,
                                             [[maybe_unused]] const Window& window) {
    if constexpr (staged_size_v<Value> != 0) {
      require_no_narrowing<ItemOf<Window>, Value>();
      Items<Value, items> values;
      fill_items<WarpStriped>(g, values, window.size(),
                              [&](int /*slot*/, int at) { return static_cast<Value>(window[at]); });
      return values;
    } else {
      return NoValue{};
    }
  }
};

template <class Target>
struct CopyBackBody : TeamBody<256> {
  Target main;
  Target spare;
  RadixState state;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    if (!state.in_spare_before(state.passes)) return;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (Index64 first = Index64{team} * tile; first < main.size(); first += Index64{teams} * tile)
      copy_tile(g, main, spare, first, count_from(first, main.size(), tile));
  }

 private:
  static constexpr int items = 8;
  static constexpr int tile = threads * items;

  template <class G, class Keys, class Values>
  TEAMPRIM_DETAIL_FN static void copy_tile(const G& g, const Pairs<Keys, Values>& to,
                                           const Pairs<Keys, Values>& from, Index64 first,
                                           int count) {
    copy_tile(g, to.keys, from.keys, first, count);
    copy_tile(g, to.values, from.values, first, count);
  }

  template <class G, class Sequence>
  TEAMPRIM_DETAIL_FN static void copy_tile(const G& g, const Sequence& to, const Sequence& from,
                                           Index64 first, int count) {
    if constexpr (has_value_v<ItemOf<Sequence>>)
      copy_row<sizeof(ItemOf<Sequence>) <= 8 ? items : 1>(g, to.window(first, count),
                                                          from.window(first, count));
  }
};

// Sorts `source` into `main`. In place, they are the same.
template <Placement Where, class Exec, class Source, class Target, class Order,
          class Sampler = NoSampler>
void radix_sort_view(Runner<Exec>& runner, const Source& source, const Target& main,
                     const Target& spare, const Order& order, const Sampler& sampler = {}) {
  using Key = typename Target::Key;
  const Index64 tiles = ceil_div(main.size(), RadixShape<Target>::tile);
  const int passes = larger(1, ceil_div(code_width<Key>(order), 8));
  const auto words = runner.template take<std::uint64_t>(
      RadixState::header + passes * radix_digits + DigitPrefixes::words(main.size(), tiles));
  // Keys from elsewhere go to the buffer from which the last pass ends in `main`.
  const RadixState state{words.data, passes, Where == Placement::Apart && passes % 2 != 0,
                         DigitLookBack::is_wide(main.size())};
  clear_view(runner, words);
  constexpr bool joins = RadixShape<Target>::joins_passes;
  const auto sweep = [&](const auto& main_source, const auto& spare_source, Range some) {
    if constexpr (!has_team_progress) {
      using Upsweep = TileDigitsBody<RadixShape<Target>::tile, decltype(main_source.keys), Order>;
      const auto table = words.sub(words.size() - tiles * radix_digits, tiles * radix_digits);
      runner.teams("upsweep", tiles,
                   Upsweep{{}, main_source.keys, spare_source.keys, order, state, some.begin});
      runner.briefly([&] {
        scan_view<ScanKind::Exclusive>(runner, table, table, Sum{}, Fold<std::uint64_t, Sum>(0),
                                       NoValues{});
      });
    }
    using Pass = RadixPassBody<std::decay_t<decltype(main_source)>, Target, Order>;
    const auto all = static_cast<int>(runner.countable(tiles));
    runner.teams("pass", joins ? lesser(all, tuning::joined_pass_teams) : all,
                 Pass{{}, main_source, spare_source, main, spare, order, state, some, all});
  };
  const auto begin = [&](const auto& copy, const auto& from) {
    count_digits_view<Where>(runner, source.keys, copy, order, state, sampler);
    if (Where == Placement::Apart) sweep(from, from, {0, 1});
  };
  if constexpr (is_cheap_v<decltype(source.keys)>) {
    begin(NoValues{}, source);
  } else {
    // The user's generator runs once, and in the kernel that has registers to spare.
    const auto copy = (state.starts_in_spare ? spare : main).keys;
    begin(copy, detail::pairs_of(copy, source.values));
  }
  const int step = joins ? passes : 1;
  for (int pass = Where == Placement::Apart ? 1 : 0; pass < passes; pass += step)
    sweep(main, spare, {pass, lesser(passes, pass + step)});
  runner.teams("copy_back", lesser<Index64>(2 * tiles, tuning::sharing_teams),
               CopyBackBody<Target>{{}, main, spare, state});
}

}  // namespace teamprim::detail::gpu
