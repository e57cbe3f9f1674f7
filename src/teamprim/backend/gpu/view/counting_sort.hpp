// Counting sort of 1-byte keys without values. Their counts are all there is to know, so a second
// kernel writes the keys anew, and none is moved.
#pragma once

#include <teamprim/backend/gpu/view/radix_sort.hpp>

namespace teamprim::detail::gpu {

template <class Keys, class Order>
struct WriteCountedBody : TeamBody<radix_digits, radix_digits * size_v<int>> {
  static constexpr int tile = 32 * radix_digits;
  Keys keys;
  RadixState state;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    using Traits = KeyTraits<ItemOf<Keys>>;
    const Index64 first = Index64{team} * tile;
    const auto own = keys.window(first, count_from(first, keys.size(), tile));
    int* const ends = g.template scratch<int>();
    ends[g.rank()] =
        g.rank() + 1 < radix_digits
            ? count_from(first, static_cast<Index64>(state.starts(0)[g.rank() + 1]), tile)
            : tile;
    g.sync();
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int at = g.rank(), digit = 0; at < own.size();) {
      digit = partition_point(digit, radix_digits - 1, [&](int next) { return ends[next] <= at; });
      const auto key = Traits::decode(
          static_cast<typename Traits::bits_type>(std::is_same_v<Order, Greater> ? ~digit : digit));
      for (const int end = lesser(ends[digit], own.size()); at < end; at += g.size())
        own.put(at, key);
    }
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
