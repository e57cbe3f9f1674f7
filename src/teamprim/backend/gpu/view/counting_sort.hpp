// Counting sort of 1-byte keys without values. Their counts are all there is to know, so a second
// kernel writes the keys anew, and none is moved.
#pragma once

#include <teamprim/backend/gpu/view/radix_sort.hpp>

namespace teamprim::detail::gpu {

template <class Key, class Value, class Order>
inline constexpr bool sorts_by_counting_v = sizeof(Key) == 1 && sorts_codes_v<Key, Value, Order> &&
                                            !is_floating_v<Key>;

// A thread for each digit, whose run ends at `own_end` of the window. It writes a short run itself.
// Of the long ones, each warp writes what lies in its part of the window.
template <class Order, class G, class Window>
TEAMPRIM_DETAIL_FN void write_counted(const G& g, const Window& keys, int* ends, int own_end) {
  using Traits = KeyTraits<ItemOf<Window>>;
  const auto run_of = [&](int digit) {
    return Range{digit > 0 ? ends[digit - 1] : 0, ends[digit]};
  };
  const auto is_short = [](Range run) { return run.end - run.begin <= tuning::longest_thread_run; };
  const auto write = [&](int digit, Range run, int step) {
    const auto key = Traits::decode(
        static_cast<typename Traits::bits_type>(std::is_same_v<Order, Greater> ? ~digit : digit));
    for (int at = run.begin; at < run.end; at += step) keys.put(at, key);
  };
  ends[g.rank()] = g.rank() + 1 < radix_digits ? own_end : keys.size();
  g.sync();
  const Range own = run_of(g.rank());
  if (is_short(own)) write(g.rank(), own, 1);
  if (!g.any(!is_short(own))) return;
  const int share = round_up(ceil_div(keys.size(), g.warps()), g.lanes());
  const auto in_part = [&](Range run) {
    return Range{larger(run.begin, g.warp() * share), lesser(run.end, (g.warp() + 1) * share)};
  };
  TEAMPRIM_DETAIL_NO_UNROLL
  for (int first = 0; first < radix_digits; first += g.lanes()) {
    const Range covered = in_part({run_of(first).begin, ends[first + g.lanes() - 1]});
    if (covered.begin >= covered.end) continue;
    const Range run = run_of(first + g.lane());
    LaneMask lanes = g.votes(!is_short(run) && in_part(run).begin < in_part(run).end);
    for (; lanes != 0; lanes &= lanes - 1) {
      const int digit = first + lowest_lane(lanes);
      const Range part = in_part(run_of(digit));
      write(digit, {part.begin + g.lane(), part.end}, g.lanes());
    }
  }
}

using CountingTeam = TeamBody<radix_digits, per_warp_bytes<Index64>(radix_digits),
                              radix_digits * size_v<int>, tuning::counting_teams>;

template <class Keys, class Order>
struct WriteCountedBody : CountingTeam {
  static constexpr int tile = 32 * radix_digits;
  Keys keys;
  RadixState state;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    const Index64 first = Index64{team} * tile;
    const auto end = static_cast<Index64>(state.starts(0)[lesser(g.rank() + 1, radix_digits - 1)]);
    write_counted<Order>(g, keys.window(first, count_from(first, keys.size(), tile)), kept<int>(g),
                         count_from(first, end, tile));
  }
};

template <class Exec, class Source, class Keys, class Order>
void counting_sort_view(Runner<Exec>& runner, const Source& source, const Keys& keys,
                        const Order& order) {
  using Writing = WriteCountedBody<Keys, Order>;
  const auto words = runner.template take<std::uint64_t>(RadixState::header + radix_digits);
  const RadixState state{words.data, /*passes=*/1, /*starts_in_spare=*/false,
                         /*wide_records=*/false};
  clear_view(runner, words);
  count_digits_view<Placement::InPlace>(runner, source, NoValues{}, order, state, NoSampler{});
  runner.teams("write_counted", ceil_div(keys.size(), Writing::tile), Writing{{}, keys, state});
}

}  // namespace teamprim::detail::gpu
