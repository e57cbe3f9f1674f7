// Candidates for top_k. Each thread collects the keys of its range that beat a bound, and whenever
// its buffer is full, quickselect tightens the bound to the k-th of them.
#pragma once

#include <teamprim/backend/host/top_k.hpp>
#include <teamprim/backend/host/view/runner.hpp>

namespace teamprim::detail::host {

// Moves the first k entries to the front, with the k-th last. Under any order it keeps them all,
// and after too many bad pivots it turns to heap selection.
template <class Key, class Order>
void select_front(Ranked<Key>* entries, int count, int k, const Order& order) {
  int low = 0;
  int high = count;
  for (int round = 0; round < 64 && high - low > 1; ++round) {
    const auto lot = scrambled(static_cast<std::uint32_t>(high + round * low));
    std::swap(entries[low + static_cast<int>(lot % static_cast<unsigned>(high - low))],
              entries[high - 1]);
    const Ranked<Key> pivot = entries[high - 1];
    int middle = low;
    for (int i = low; i < high - 1; ++i) {
      const Ranked<Key> entry = entries[i];
      entries[i] = entries[middle];
      entries[middle] = entry;
      middle += ranks_before(entry, pivot, order) ? 1 : 0;
    }
    std::swap(entries[middle], entries[high - 1]);
    if (middle == k - 1) return;
    (middle < k ? low : high) = middle < k ? middle + 1 : middle;
  }
  if (high - low <= 1) return;
  for (int i = k / 2 - 1; i >= 0; --i) host::sift_down(entries, k, i, entries[i], order);
  for (int i = k; i < high; ++i) {
    if (!ranks_before(entries[i], entries[0], order)) continue;
    const Ranked<Key> entry = entries[i];
    entries[i] = entries[0];
    host::sift_down(entries, k, 0, entry, order);
  }
  std::swap(entries[0], entries[k - 1]);
}

// Leaves the first k keys in the order of their positions. `entries` holds twice `room`.
template <class Keys, class Key, class Order>
void collect_front(const Keys keys, Ranked<Key>* entries, int room, int k, const Order order) {
  Ranked<Key>* const copy = entries + room;
  int filled = 0;
  const auto is_monotonic = [&](bool falls) {
    for (int i = 1; i < filled; ++i) {
      if (static_cast<bool>(order(entries[i].key, entries[i - 1].key)) != falls) return false;
    }
    return true;
  };
  const auto prune = [&]() -> Key {
    if (const bool falls = is_monotonic(true); falls || is_monotonic(false)) {
      for (int i = 0; falls && i < k; ++i) entries[i] = entries[filled - k + i];
      filled = k;
      return entries[falls ? 0 : k - 1].key;
    }
    for (int i = 0; i < filled; ++i) copy[i] = entries[i];
    host::select_front(copy, filled, k, order);
    const Ranked<Key> last = copy[k - 1];
    int kept = 0;
    for (int i = 0; i < filled; ++i) {
      entries[kept] = entries[i];
      kept += entries[i].position == last.position || ranks_before(entries[i], last, order) ? 1 : 0;
    }
    // Only an order that is not strict can disagree with itself.
    for (int i = 0; kept != k && i < k; ++i) entries[i] = copy[i];
    filled = k;
    return last.key;
  };
  int at = 0;
  for (; at < lesser(room, keys.size()); ++at) entries[filled++] = Ranked<Key>{keys[at], at};
  const auto refill = [&](const auto& passes) {
    for (const Key bound = prune(); at < keys.size() && filled < room; ++at) {
      if (const Key key = keys[at]; order(key, bound) && passes(key))
        entries[filled++] = Ranked<Key>{key, at};
    }
    return filled > k;
  };
  // Of keys in random order, fewer and fewer beat the bound. If most do, the keys improve towards
  // the end. The k-th of the last ones is then a better bound, though one that ties pass.
  for (int from = at; refill([](const Key& /*key*/) { return true; }); from = at) {
    if (at - from > room - k + (room - k) / 8 || keys.size() - at < 2 * room) continue;
    for (int i = 0, last = keys.size() - room; i < room; ++i)
      copy[i] = Ranked<Key>{keys[last + i], last + i};
    host::select_front(copy, room, k, order);
    const Key late = copy[k - 1].key;
    while (refill([&](const Key& key) { return !order(late, key); })) {
    }
    return;
  }
}

template <class Index, class Exec, class Keys, class Order>
LongSpan<Index> pick_view(Runner<Exec>& runner, const Keys& keys, Index64 k, const Order& order) {
  if (4 * k > lesser<Index64>(keys.size(), tuning::longest_window / 2)) return {nullptr, 0};
  const Split split{keys.size(),
                    static_cast<int>(larger(
                        lesser<Index64>(runner.split(keys.size()).parts, keys.size() / (4 * k)),
                        ceil_div(keys.size(), tuning::longest_window)))};
  const auto room = static_cast<int>(k + larger<Index64>(k, tuning::least_top_k_slack));
  const auto candidates = runner.template take<Index>(split.parts * k);
  runner.briefly([&] {
    const auto buffers =
        runner.template take<Ranked<ItemOf<Keys>>>(Index64{2} * room * split.parts);
    runner.each_range("pick", split, [&](int part, LongRange own) {
      auto* const entries = buffers.data + Index64{2} * room * part;
      host::collect_front(keys.window(own.begin, static_cast<int>(own.size())), entries, room,
                          static_cast<int>(k), order);
      for (Index64 i = 0; i < k; ++i) candidates.put(part * k + i, own.begin + entries[i].position);
    });
  });
  return candidates;
}

}  // namespace teamprim::detail::host
