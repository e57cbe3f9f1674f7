// Keys with a code are first split by their leading bits into buckets that fit the cache, and each
// bucket then takes the row sort. Other keys are sorted a range per thread, and merged.
#pragma once

#include <teamprim/backend/host/sort.hpp>
#include <teamprim/backend/host/view/merge.hpp>
#include <teamprim/backend/host/view/scan.hpp>

namespace teamprim::detail::host {

template <class Exec, class Target, class Order>
class Sorter {
  using Key = typename Target::Key;
  using Value = typename Target::Value;

 public:
  Sorter(Runner<Exec>& runner, const Target& main, const Order& order)
      : runner_(runner), main_(main), spare_(runner.take_like(main)), order_(order) {
    const int parts = runner.split(main.size()).parts;
    if (has_code_v<Key, Order> && !fits_one_thread(main.size()))
      counts_ = runner.template take<Index64>(
          lesser(Index64{parts} << tuning::max_digit_bits, main.size() / 128));
  }

  // On the calling thread. The range is no longer than a window, and takes as much of the spare
  // copy, from `room` on.
  void sort_here(LongRange own) const { sort_here(own, own.begin); }
  void sort_here(LongRange own, Index64 room) const {
    const int count = static_cast<int>(own.size());
    PairBuffer<Key, Value> buffer{&spare_.keys[room], nullptr, count};
    if constexpr (has_value_v<Value>) buffer.values = &spare_.values[room];
    sort_alone(main_.keys.window(own.begin, count), main_.values.window(own.begin, count), buffer,
               Same{}, order_);
  }

  // With all threads.
  void sort(LongRange all) const {
    if (!runner_.live() || all.size() < 2) return;
    if (fits_one_thread(all.size())) {
      runner_.tasks("sort", 1, [&](Index64 /*task*/) { sort_here(all); });
    } else if constexpr (has_code_v<Key, Order>) {
      sort_by_buckets(all);
    } else {
      sort_by_merging(all);
    }
  }

  bool fits_one_thread(Index64 count) const {
    return count <= (runner_.threads() > 1 ? 2 : 8) * tuning::bucket_items;
  }

 private:
  int bucket_bits(Index64 count) const {
    const Index64 wanted =
        larger<Index64>(count / tuning::bucket_items, 4 * runner_.split(count).parts);
    // A thread's counters take at most a sixteenth of a byte per key.
    const Index64 affordable = count / runner_.split(count).parts / 128;
    return lesser(lesser(log2_ceil(wanted), log2_floor(affordable)), tuning::max_digit_bits);
  }

  void sort_by_buckets(LongRange all) const {
    const Target from = main_.sub(all.begin, all.size());
    const Target to = spare_.sub(all.begin, all.size());
    const Split split = runner_.split(all.size());
    const int bits = bucket_bits(all.size());
    const int buckets = 1 << bits;
    const auto counts_of = [&](int part) { return counts_.data + Index64{part} * buckets; };

    runner_.each_range("order", split, [&](int part, LongRange own) {
      Index64 i = larger<Index64>(own.begin, 1);
      while (i < own.end &&
             detail::code_of(from.keys[i - 1], order_) <= detail::code_of(from.keys[i], order_))
        ++i;
      counts_[part] = own.end - i;
    });
    if (fold_long_range(counts_, {0, split.parts}, Sum{}, Fold<Index64, Sum>{}).value() == 0)
      return;

    runner_.each_range("range", split, [&](int part, LongRange own) {
      Code<Key> low = detail::code_of(from.keys[own.begin], order_);
      Code<Key> high = low;
      for (Index64 i = own.begin; i < own.end; ++i) {
        low = lesser(low, detail::code_of(from.keys[i], order_));
        high = larger(high, detail::code_of(from.keys[i], order_));
      }
      counts_of(part)[0] = static_cast<Index64>(low);
      counts_of(part)[1] = static_cast<Index64>(high);
    });
    auto least = static_cast<Code<Key>>(counts_of(0)[0]);
    auto greatest = least;
    for (int part = 0; part < split.parts; ++part) {
      least = lesser(least, static_cast<Code<Key>>(counts_of(part)[0]));
      greatest = larger(greatest, static_cast<Code<Key>>(counts_of(part)[1]));
    }
    const int dropped = larger(0, log2_floor(greatest - least) + 1 - bits);
    const auto bucket_of = [least, dropped, order = order_](const Key& key) {
      return (detail::code_of(key, order) - least) >> dropped;
    };

    runner_.each_range("count", split, [&, from, bucket_of](int part, LongRange own) {
      Index64* const counts = counts_of(part);
      for (int bucket = 0; bucket < buckets; ++bucket) counts[bucket] = 0;
      for (Index64 i = own.begin; i < own.end; ++i) ++counts[bucket_of(from.keys[i])];
    });
    Index64 starts[(1 << tuning::max_digit_bits) + 1];
    starts[0] = 0;
    for (int bucket = 0; bucket < buckets; ++bucket) {
      starts[bucket + 1] = starts[bucket];
      for (int part = 0; part < split.parts; ++part) {
        starts[bucket + 1] += counts_of(part)[bucket];
        counts_of(part)[bucket] = starts[bucket + 1] - counts_of(part)[bucket];
      }
    }
    runner_.each_range("split", split, [&](int part, LongRange own) {
      const auto scatter = [own, next = counts_of(part)](const Target source, const Target target,
                                                         const auto bucket) {
        for (Index64 i = own.begin; i < own.end; ++i)
          target.copy(next[bucket(source.keys[i])]++, source, i);
      };
      scatter(from, to, bucket_of);
    });

    // A bucket with a large share of the keys gets all threads again, afterwards.
    const auto crowded = [&](Index64 count) {
      return count > tuning::longest_window ||
             (count > all.size() / (2 * split.parts) && !fits_one_thread(count));
    };
    runner_.tasks("sort_buckets", buckets, [&](Index64 bucket) {
      const LongRange own{all.begin + starts[bucket], all.begin + starts[bucket + 1]};
      if (crowded(own.size())) return;
      for (Index64 i = own.begin; i < own.end; ++i) main_.copy(i, spare_, i);
      if (dropped > 0 && own.size() > 1) sort_here(own);
    });
    for (int bucket = 0; bucket < buckets; ++bucket) {
      const Index64 count = starts[bucket + 1] - starts[bucket];
      if (!crowded(count)) continue;
      runner_.each(
          "copy_back", count,
          CopyPair<Target, Target>{from.sub(starts[bucket], count), to.sub(starts[bucket], count)});
      if (dropped > 0)
        sort_by_buckets({all.begin + starts[bucket], all.begin + starts[bucket + 1]});
    }
  }

  void sort_by_merging(LongRange all) const {
    const Index64 count = all.size();
    const Split split = runner_.split(count);
    Index64 length = lesser<Index64>(ceil_div(count, split.parts), tuning::longest_window);
    runner_.tasks("sort_sublists", ceil_div(count, length), [&](Index64 i) {
      sort_here({all.begin + i * length, all.begin + lesser(count, (i + 1) * length)});
    });
    DoubleBuffer<Target> buffers(main_.sub(all.begin, count), spare_.sub(all.begin, count));
    for (; length < count; length *= 2, buffers.flip()) {
      // f(sublist a, sublist b, output, its place) for the merges that write into the range.
      const auto each_merge = [&](LongRange own, const auto& f) {
        for (Index64 first = own.begin / (2 * length) * (2 * length); first < own.end;
             first += 2 * length) {
          const Index64 middle = lesser(count, first + length);
          const Index64 last = lesser(count, middle + length);
          f(buffers.current().sub(first, middle - first),
            buffers.current().sub(middle, last - middle),
            buffers.alternate().sub(first, last - first), first);
        }
      };
      MergeCuts cuts(split);
      each_merge({0, count}, [&](const Target& a, const Target& b, const Target& /*out*/,
                                 Index64 first) { cuts.cut(a, b, first, order_); });
      runner_.each_range("merge", cuts.split(), [&](int part, LongRange own) {
        each_merge(own, [&](const Target& a, const Target& b, const Target& out, Index64 first) {
          cuts.merge(part, a, b, out, first, order_);
        });
      });
    }
    if (&buffers.current().keys[0] != &main_.keys[all.begin]) {
      runner_.each("copy_back", count,
                   CopyPair<Target, Target>{buffers.alternate(), buffers.current()});
    }
  }

  Runner<Exec>& runner_;
  Target main_;
  Target spare_;
  Order order_;
  LongSpan<Index64> counts_{nullptr, 0};
};

// Sorts `source` into `main`. InPlace says that they are the same.
template <Placement Where, class Exec, class Source, class Target, class Order>
void sort_view(Runner<Exec>& runner, [[maybe_unused]] const Source& source, const Target& main,
               const Order& order) {
  if constexpr (Where == Placement::Apart)
    runner.each("gather", main.size(), CopyPair<Target, Source>{main, source});
  Sorter<Exec, Target, Order>(runner, main, order).sort({0, main.size()});
}

}  // namespace teamprim::detail::host
