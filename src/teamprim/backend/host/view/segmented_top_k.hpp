// The first k of each segment. A thread takes the segments that begin in its share of the keys. For
// each, quickselect finds the k, and only those are sorted.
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
      const int count = row.size() > room ? k : row.size();
      if (row.size() > room) {
        host::collect_front(row, entries, room, k, order);
      } else {
        for (int i = 0; i < count; ++i) entries[i] = Entry{row[i], i};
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
