// Enumeration sort (Knuth, "The Art of Computer Programming", 5.2, comparison counting): a key's
// place is the number of keys before it. For a few thousand keys, the whole device compares all
// pairs sooner than one team sorts them.
#pragma once

#include <teamprim/backend/gpu/reduce.hpp>
#include <teamprim/backend/gpu/view/runner.hpp>
#include <teamprim/core/order.hpp>

namespace teamprim::detail::gpu {

template <class Key>
using ComparedCode = std::conditional_t<sizeof(Key) <= 4, std::uint32_t, std::uint64_t>;

// Every team has all codes in its scratch, and a warp finds the places of a few.
template <class Source, class Target, class Order>
struct EnumerateBody
    : TeamBody<256, tuning::enumerated_keys * size_v<ComparedCode<typename Target::Key>>> {
  using Word = ComparedCode<typename Target::Key>;
  static constexpr int per_warp = 4;
  static constexpr int loads = tuning::enumerated_keys / 256;
  Source from;
  Target to;
  Order order;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int teams) const {
    const auto count = static_cast<int>(to.size());
    Word* const codes = g.template scratch<Word>();
    Items<typename Target::Key, loads> keys;
    each_slot<loads>(
        [&](int i) { keys[i] = from.keys[lesser(i * g.size() + g.rank(), count - 1)]; });
    each_slot<loads>(
        [&](int i) { codes[i * g.size() + g.rank()] = detail::code_of(keys[i], order); });
    g.sync();
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int first = (team * g.warps() + g.warp()) * per_warp; first < count;
         first += teams * g.warps() * per_warp) {
      Items<Word, per_warp> own;
      Items<int, per_warp> before{};
      each_slot<per_warp>([&](int k) { own[k] = codes[first + k]; });
      // Equal keys come before from the left, and not from the right.
      const auto add = [&](int begin, int end, const auto& comes_before) {
        for (int at = begin + g.lane(); at < end; at += g.lanes()) {
          const Word other = codes[at];
          each_slot<per_warp>([&](int k) { before[k] += comes_before(other, k) ? 1 : 0; });
        }
      };
      add(0, first, [&](Word other, int k) { return other <= own[k]; });
      add(first, count, [&](Word other, int k) { return other < own[k]; });
      int place = 0;
      each_slot<per_warp>([&](int k) {
        int all = reduce_threads(g.own_lanes(), before[k], Sum{}).value();
        each_slot<per_warp>([&](int left) { all += left < k && own[left] == own[k] ? 1 : 0; });
        if (g.lane() == k) place = all;
      });
      if (g.lane() < per_warp && first + g.lane() < count) to.copy(place, from, first + g.lane());
    }
  }
};

// The two lie apart.
template <class Exec, class Source, class Target, class Order>
void enumeration_sort(Runner<Exec>& runner, const Source& from, const Target& to,
                      const Order& order) {
  using Body = EnumerateBody<Source, Target, Order>;
  runner.teams("enumerate", ceil_div(to.size(), Body::per_warp * Body::threads / widest_warp),
               Body{{}, from, to, order});
}

}  // namespace teamprim::detail::gpu
