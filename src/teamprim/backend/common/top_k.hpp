// The first k of a row's sorted order, for any order and a group of any back end.
//
// A sample gives a bound that few keys lie within. Those collect in a buffer, and whenever it
// fills, sorting it tightens the bound. They arrive in any order, but positions break ties, so the
// result is always the same.
#pragma once

#include <teamprim/backend/common/checksum.hpp>
#include <teamprim/backend/common/ranked.hpp>
#include <teamprim/backend/common/row_scratch.hpp>
#include <teamprim/core/order.hpp>

namespace teamprim::detail {

// Sorts entries in scratch, and keeps them all under any order. It starts and ends with a barrier.
template <class G, class Key, class Order>
TEAMPRIM_DETAIL_FN void sort_ranked(const G& g, Ranked<Key>* entries, int count,
                                    const Order& order) {
  g.sync();
  if (constexpr int few = 96; is_strict_v<Key, Order> && count <= lesser(g.size(), few)) {
    // Counting takes more comparisons than the bitonic network below, but none waits for another.
    // It trusts the order to give each entry a place of its own.
    Uninitialized<Ranked<Key>> own{};
    int place = 0;
    if (g.rank() < count) {
      own.get() = entries[g.rank()];
      for (int i = 0; i < count; ++i) place += ranks_before(entries[i], own.get(), order) ? 1 : 0;
    }
    g.sync();
    if (g.rank() < count) entries[place] = own.get();
    g.sync();
    return;
  }
  int pairs = 1;
  while (2 * pairs < count) pairs *= 2;
  g.narrowed(pairs, [&](const auto& part) {
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int sublist = 1; sublist < count; sublist *= 2) {
      TEAMPRIM_DETAIL_NO_UNROLL
      for (int distance = sublist, pattern = 2 * sublist - 1; distance > 0;
           pattern = distance >>= 1) {
        part.share(pairs, [&](int pair) {
          const int low = pair + (pair & -distance);
          const int high = low ^ pattern;
          if (high >= count) return;
          const Ranked<Key> a = entries[low];
          const Ranked<Key> b = entries[high];
          if (ranks_before(b, a, order)) {
            entries[low] = b;
            entries[high] = a;
          }
        });
        part.sync();
      }
    }
  });
  g.sync();
}

// Entries that are the best of disjoint parts of the keys give a bound on the k-th best of all:
// their own k-th best. Twice k of them make it tight enough, so more are first thinned out.
template <class G, class Key, class Order>
TEAMPRIM_DETAIL_FN Ranked<Key> bound_from_samples(const G& g, Ranked<Key>* entries, int count,
                                                  int k, const Order& order) {
  const int kept = lesser(count, 2 * k);
  if (kept < count) {
    g.sync();
    g.share(kept, [&](int i) {
      TEAMPRIM_DETAIL_NO_UNROLL
      for (int other = i + kept; other < count; other += kept) {
        if (ranks_before(entries[other], entries[i], order)) entries[i] = entries[other];
      }
    });
  }
  sort_ranked(g, entries, kept, order);
  return entries[k - 1];
}

// Two counters, in the room of one entry, and then the entries.
template <class Key>
TEAMPRIM_DETAIL_FN constexpr std::int64_t candidate_bytes(std::int64_t entries) {
  return (1 + larger<std::int64_t>(entries, 2)) * size_v<Ranked<Key>>;
}

// With ReadsOnce it takes no sample, and the first full buffer gives the bound.
template <class G, class Keys, class Order, bool ReadsOnce = false>
class TopSearch {
  using Key = typename Keys::value_type;
  using Entry = Ranked<Key>;
  // More than 32 bytes for a thread would spill registers on AMD's GPUs.
  static constexpr int loaded = lesser(8, 32 / size_v<Key>);
  static constexpr int batch = sizeof(Key) > 8 ? 1 : is_span_v<Keys> ? loaded : ReadsOnce ? 4 : 1;
  static constexpr bool trusted = is_strict_v<Key, Order>;

 public:
  TEAMPRIM_DETAIL_FN TopSearch(const G& g, char* scratch, int bytes, const Keys& keys,
                               const Order& order)
      : g_(g),
        keys_(keys),
        order_(order),
        filled_(static_cast<int*>(static_cast<void*>(scratch))),
        entries_(static_cast<Entry*>(static_cast<void*>(scratch)) + 1),
        room_(bytes / size_v<Entry> - 1) {}

  // Calls emit(place, entry) for the first k. A k above half the buffer takes several passes, each
  // for the keys after those found so far.
  template <class Emit>
  TEAMPRIM_DETAIL_FN void search(int k, const Emit& emit) {
    Checksum written;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int done = 0; done < k;) {
      const int wanted = keys_.size() <= room_ ? k : lesser(k - done, room_ / 2);
      bounded_ = false;
      if (!ReadsOnce && done == 0) sample(wanted);
      if (g_.rank() == 0) filled_[0] = filled_[1] = 0;
      g_.sync();
      // The keys that a pass leaves out as found already must be the ones that were.
      Checksum found = written;
      collect(wanted, done > 0, found);
      if (!trusted && done > 0) g_.fetch_add(filled_ + 1, static_cast<int>(found.sum));
      sort_ranked(g_, entries_, *filled_, order_);
      if constexpr (!trusted) require_consistent_order(filled_[0] >= wanted && filled_[1] == 0);
      g_.share(wanted, [&](int i) {
        emit(done + i, entries_[i]);
        if constexpr (!trusted) written.add(entries_[i].position);
      });
      floor_.get() = entries_[wanted - 1];
      done += wanted;
      g_.sync();
    }
  }

 private:
  TEAMPRIM_DETAIL_FN void sample(int wanted) {
    const int columns = lesser(room_, larger(2 * wanted, g_.size()));
    if (keys_.size() < 2 * columns) return;
    g_.share(columns, [&](int column) {
      Entry best{keys_[column], column};
      TEAMPRIM_DETAIL_NO_UNROLL
      for (int first = column; first < keys_.size(); first += columns * batch) {
        const Items<Key, batch> x = load(first, columns);
        TEAMPRIM_DETAIL_UNROLL
        for (int i = 0; i < batch; ++i) {
          const int at = first + i * columns;
          if (at < keys_.size() && order_(x[i], best.key)) best = Entry{x[i], at};
        }
      }
      entries_[column] = best;
    });
    bound_.get() = bound_from_samples(g_, entries_, columns, wanted, order_);
    bounded_ = true;
  }

  TEAMPRIM_DETAIL_FN void collect(int wanted, bool has_floor, Checksum& found) {
    TEAMPRIM_DETAIL_NO_UNROLL
    for (int first = 0; first < keys_.size(); first += g_.size() * batch) {
      const Items<Key, batch> x = load(first + g_.rank(), g_.size());
      unsigned earlier = 0;
      if (has_floor) {
        TEAMPRIM_DETAIL_UNROLL
        for (int i = 0; i < batch; ++i) {
          const Entry entry{x[i], first + g_.rank() + i * g_.size()};
          if (entry.position >= keys_.size()) continue;
          if (entry.position != floor_.get().position && ranks_before(floor_.get(), entry, order_))
            continue;
          earlier |= 1U << i;
          if constexpr (!trusted) found.remove(entry.position);
        }
      }
      // The items before `next` are in the buffer, or need not be.
      for (int next = 0;;) {
        bool room = true;
        TEAMPRIM_DETAIL_UNROLL
        for (int i = 0; i < batch; ++i) {
          const Entry entry{x[i], first + g_.rank() + i * g_.size()};
          if (entry.position >= keys_.size() || (bounded_ && order_(bound_.get().key, entry.key)))
            continue;
          if (i < next || !room || (bounded_ && ranks_before(bound_.get(), entry, order_)))
            continue;
          if ((earlier >> i & 1U) != 0) continue;
          const int place = g_.fetch_add(filled_, 1);
          room = place < room_;
          if (room) entries_[place] = entry;
          next = room ? i + 1 : i;
        }
        g_.sync();
        const bool overflowed = *filled_ > room_;
        g_.sync();
        if (!overflowed) break;
        sort_ranked(g_, entries_, room_, order_);
        bound_.get() = entries_[wanted - 1];
        bounded_ = true;
        if (g_.rank() == 0) *filled_ = wanted;
        g_.sync();
      }
    }
  }

  TEAMPRIM_DETAIL_FN Items<Key, batch> load(int first, int stride) const {
    Items<Key, batch> x{};
    TEAMPRIM_DETAIL_UNROLL
    for (int i = 0; i < batch; ++i) {
      if (first + i * stride < keys_.size()) x[i] = keys_[first + i * stride];
    }
    return x;
  }

  const G& g_;
  const Keys& keys_;
  const Order& order_;
  int* filled_;
  Entry* entries_;
  int room_;
  bool bounded_ = false;
  Uninitialized<Entry> bound_{};
  Uninitialized<Entry> floor_{};
};

// How often top_k_row reads the keys.
template <class Key>
TEAMPRIM_DETAIL_FN int top_k_passes(const RowScratch& scratch, int count, int k) {
  const int room = scratch.largest().size() / size_v<Ranked<Key>> - 1;
  return count <= room ? 1 : ceil_div(k, room / 2);
}

// Writes the positions of the first k keys, for k <= keys.size().
template <class G, class Keys, class Out, class Order>
TEAMPRIM_DETAIL_FN void top_k_row(const G& g, const RowScratch& scratch, const Keys& keys, int k,
                                  const Out& out, const Order& order) {
  TopSearch<G, Keys, Order>(g, scratch.largest().data, scratch.largest().size(), keys, order)
      .search(k, [&](int place, const auto& entry) { out.put(place, entry.position); });
}

}  // namespace teamprim::detail
