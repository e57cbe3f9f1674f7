// The first k of each segment. A thread takes the segments that begin in its share of the keys. For
// each, a bound or quickselect finds little more than the k, and only those are sorted.
#pragma once

#include <teamprim/backend/common/view/table.hpp>
#include <teamprim/backend/host/view/segmented.hpp>
#include <teamprim/backend/host/view/top_k.hpp>

namespace teamprim::detail::host {

// Not a lambda: nvcc lets no code of the team scope, such as the sort, call one of the host's.
struct KeyOfEntry {
  template <class Key>
  TEAMPRIM_DETAIL_FN Key operator()(const Ranked<Key>& entry) const {
    return entry.key;
  }
};

// Deals the keys out to groups, and collects those up to the k-th of the groups' least, with no
// branch on a comparison. Returns how many, or 0 if that does not suit or they are too many.
template <class Keys, class Key, class Order>
int collect_by_groups([[maybe_unused]] const Keys keys, [[maybe_unused]] Ranked<Key>* entries,
                      [[maybe_unused]] int room, [[maybe_unused]] int k,
                      [[maybe_unused]] const Order order) {
  if constexpr (has_code_v<Key, Order>) {
    constexpr int groups = tuning::top_k_groups;
    if (k > groups || keys.size() < 2 * groups) return 0;
    using C = decltype(detail::code_of(keys[0], order));
    C least[groups];
    for (int i = 0; i < groups; ++i) least[i] = detail::code_of(keys[i], order);
    for (int at = groups; keys.size() - at >= groups; at += groups) {
      for (int i = 0; i < groups; ++i)
        least[i] = lesser(least[i], detail::code_of(keys[at + i], order));
    }
    C bound = 0;
    for (const C own : least) {
      int below = 0;
      for (const C other : least) below += other < own ? 1 : 0;
      bound = larger(bound, static_cast<C>(own * (below < k ? 1U : 0U)));
    }
    int count = 0;
    for (int at = 0; at < keys.size() && count < room; ++at) {
      const Key key = keys[at];
      entries[count] = {key, at};
      count += detail::code_of(key, order) <= bound ? 1 : 0;
    }
    if (count < room) return count;
  }
  return 0;
}

// Returns false, with nothing done, if a sort is as quick or shares the work better.
template <class Exec, class Keys, class Offsets, class Index, class Order>
bool select_in_segments(Runner<Exec>& runner, const Keys& keys,
                        const LongSegments<Offsets>& segments, const Table<Index>& table,
                        const Order& order) {
  using Entry = Ranked<ItemOf<Keys>>;
  const int parts = runner.split(keys.size()).parts;
  if (segments.size() < parts || keys.size() > tuning::longest_window ||
      4 * table.width > keys.size() / segments.size())
    return false;
  const auto k = static_cast<int>(table.width);
  const int room = k + larger(k, tuning::least_top_k_slack);
  const auto buffers = runner.template take<Entry>(Index64{2} * room * parts);
  runner.tasks("select", parts, [&](Index64 part) {
    Entry* const entries = buffers.data + 2 * part * room;
    const LongRange own = share_of(segments, static_cast<int>(part), parts).segments;
    for (Index64 segment = own.begin; segment < own.end; ++segment) {
      segments.check(segment, segments.site);
      const Index64 begin = segments.begin(segment);
      const auto row = keys.window(begin, static_cast<int>(segments.end(segment) - begin));
      int count = host::collect_by_groups(row, entries, room, k, order);
      if (count == 0 && row.size() > room) {
        host::collect_front(row, entries, room, k, order);
        count = k;
      } else if (count == 0) {
        for (; count < row.size(); ++count) entries[count] = Entry{row[count], count};
      }
      host::sort_alone(Span<Entry>{entries, count}, NoValues{},
                       PairBuffer<Entry, NoValue>{entries + room, nullptr, room}, KeyOfEntry{},
                       order);
      for (int i = 0; i < lesser(count, k); ++i) table.put(segment, i, begin + entries[i].position);
    }
  });
  return true;
}

}  // namespace teamprim::detail::host
