// The scratch that each tag needs in the team and lanes scopes.
#pragma once

#include <cstdint>

#include <teamprim/backend/common/histogram.hpp>
#include <teamprim/backend/dispatch.hpp>

namespace teamprim::detail {

// The runs whose ends run_length_decode keeps in scratch at a time: per team, and per lane.
inline constexpr int decode_window = 512;
inline constexpr int decode_window_of_lane = 8;

template <class Backend>
class RowNeeds {
 public:
  explicit RowNeeds(const RowShape& shape) : shape_(shape) {}

  template <class... Tags>
  RowNeed of_all() const {
    RowNeed all;
    for (const RowNeed& need : {RowNeed{}, of(Tags{})...}) {
      all.least = larger(all.least, need.least);
      all.wanted = larger(all.wanted, larger(need.least, need.wanted));
      all.overflow = larger(all.overflow, need.overflow);
    }
    return all;
  }

 private:
  template <class T>
  std::int64_t partials() const {
    return std::int64_t{Backend::partials(shape_)} * size_v<T>;
  }

  template <class T>
  RowNeed of(Reduce<T> /*tag*/) const {
    return {partials<Segment<T>>()};
  }
  template <class T>
  RowNeed of(Reduce<Exact<T>> /*tag*/) const {
    return {larger<std::int64_t>(partials<Segment<Exact<T>>>(), size_v<Exact<T>>)};
  }
  template <class T>
  RowNeed of(Scan<T> /*tag*/) const {
    return {partials<Segment<T>>()};
  }
  template <class T>
  RowNeed of(Select<T> /*tag*/) const {
    return {partials<int>()};
  }
  template <class Key, class T>
  RowNeed of(ByKey<Key, T> /*tag*/) const {
    return {partials<Segment<T>>()};
  }
  template <class T>
  RowNeed of(RunLength<T> /*tag*/) const {
    const std::int64_t scan = partials<std::int64_t>();
    const std::int64_t runs = shape_.lanes && Backend::is_device
                                  ? decode_window_of_lane * shape_.most_threads
                                  : decode_window;
    return {scan + 8 * size_v<std::int64_t>, scan + runs * size_v<std::int64_t>};
  }
  template <class Key, class Value>
  RowNeed of(Sort<Key, Value> /*tag*/) const {
    RowNeed need = Backend::template sort_need<Key, ValueOrNone<Value>>(shape_);
    // argsort into a sink is a top_k, which like the checks on an order adds up a number from each
    // thread.
    need.least = largest_of(need.least, candidate_bytes<Key>(2), partials<std::int64_t>());
    return need;
  }
  template <class Key>
  RowNeed of(TopK<Key> /*tag*/) const {
    const int entries = lesser(shape_.longest, Backend::top_k_entries(shape_));
    return {larger(candidate_bytes<Key>(lesser(entries, 8)), partials<std::int64_t>()),
            candidate_bytes<Key>(entries)};
  }
  template <class Key, int MaxK>
  RowNeed of(TopK<Key, MaxK> /*tag*/) const {
    return Backend::template top_few_need<Key>(shape_, MaxK);
  }
  template <class Count, int MaxBins>
  RowNeed of(Histogram<Count, MaxBins> /*tag*/) const {
    constexpr int weight_bytes = Backend::is_device ? size_v<FixedTally> : size_v<double>;
    int least = lesser(MaxBins, 256);
    int wanted = MaxBins;
    if constexpr (Backend::is_device) Backend::limit_bins(shape_, least, wanted);
    return {tally_bytes<Count>(least),
            larger(tally_bytes<Count>(wanted),
                   std::is_floating_point_v<Count> ? std::int64_t{wanted} * weight_bytes : 0)};
  }
  template <class T>
  RowNeed of(Adjacent<T> /*tag*/) const {
    return {};
  }
  template <class Key, class Value>
  RowNeed of(Merge<Key, Value> /*tag*/) const {
    return {partials<int>()};
  }
  template <class Tag>
  RowNeed of(Tag /*tag*/) const {
    static_assert(sizeof(Tag) == 0,
                  "teamprim: reserve() takes the tags of calls on Views; Load, Store, Exchange and "
                  "MinBlocks belong to "
                  "a TilePolicy.");
    return {};
  }

  RowShape shape_;
};

}  // namespace teamprim::detail
