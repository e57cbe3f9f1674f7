// The scratch that each tag needs for a tile. Every back end checks these figures, so that a policy
// that compiles on one compiles on all.
#pragma once

#include <cstdint>

#include <teamprim/backend/common/histogram.hpp>
#include <teamprim/backend/gpu/radix_rank.hpp>
#include <teamprim/backend/gpu/top_k.hpp>

namespace teamprim::detail::gpu {

template <int Threads, int I>
class TileScratch {
  // What would like `bytes` but can work in slices of `unit`.
  static constexpr std::int64_t sliced(std::int64_t bytes, std::int64_t unit) {
    return bytes <= level0_limit ? bytes : larger<std::int64_t>(tuning::slice_bytes, unit);
  }
  template <class T>
  static constexpr std::int64_t moved(int threads = Threads) {
    return has_value_v<T> ? sliced(std::int64_t{threads} * I * size_v<T>, size_v<T>) : 0;
  }
  template <class T>
  static constexpr std::int64_t per_warp() {
    return Threads > narrowest_warp ? per_warp_bytes<T>(Threads) : 0;
  }
  template <class T>
  static constexpr std::int64_t transposed(Access method) {
    if (method == Access::WarpTransposeTimesliced) return moved<T>(lesser(Threads, widest_warp));
    return method == Access::Transpose || method == Access::WarpTranspose ? moved<T>() : 0;
  }
  template <class Key>
  static constexpr std::int64_t sorted() {
    return largest_of(moved<Key>(), moved<int>(), size_v<Ranked<Key>>,
                      has_code_v<Key, Less> ? per_warp<Ranked<Key>>() : 0);
  }

  template <class T, Access Method>
  static constexpr std::int64_t of(Load<T, Method> /*tag*/) {
    return transposed<T>(Method == Access::Auto ? tuning::load_method<I * size_v<T>> : Method);
  }
  template <class T, Access Method>
  static constexpr std::int64_t of(Store<T, Method> /*tag*/) {
    return transposed<T>(Method == Access::Auto ? tuning::store_method<I * size_v<T>> : Method);
  }
  template <class T>
  static constexpr std::int64_t of(Exchange<T> /*tag*/) {
    return moved<T>();
  }
  template <class T>
  static constexpr std::int64_t of(Reduce<T> /*tag*/) {
    return per_warp<T>();
  }
  template <class T>
  static constexpr std::int64_t of(Reduce<Exact<T>> /*tag*/) {
    return larger<std::int64_t>(per_warp<Exact<T>>(), size_v<Exact<T>>);
  }
  template <class T>
  static constexpr std::int64_t of(Scan<T> /*tag*/) {
    return per_warp<Segment<T>>();
  }
  template <class Key, class Value>
  static constexpr std::int64_t of(Sort<Key, Value> /*tag*/) {
    return largest_of(sorted<Key>(), moved<ValueOrNone<Value>>(),
                      has_encoding_v<Key> ? rank_bytes_v<Threads, I> : 0);
  }
  template <class T>
  static constexpr std::int64_t of(Select<T> /*tag*/) {
    return larger(moved<T>(), per_warp<Segment<T>>());
  }
  template <class T>
  static constexpr std::int64_t of(Adjacent<T> /*tag*/) {
    return per_warp_bytes<T>(Threads);
  }
  template <class T>
  static constexpr std::int64_t of(RunLength<T> /*tag*/) {
    return largest_of(moved<T>(), moved<int>(), per_warp<T>(), per_warp<std::int64_t>(),
                      size_v<std::int64_t>);
  }
  template <class Key, class T>
  static constexpr std::int64_t of(ByKey<Key, T> /*tag*/) {
    return largest_of(moved<Key>(), moved<T>(), per_warp<Key>(),
                      per_warp_bytes<Segment<T>>(Threads));
  }
  template <class Count, int MaxBins>
  static constexpr std::int64_t of(Histogram<Count, MaxBins> /*tag*/) {
    return sliced(tally_bytes<Count>(MaxBins), 0);
  }
  template <class Key, int MaxK>
  static constexpr std::int64_t of(TopK<Key, MaxK> /*tag*/) {
    return larger(sorted<Key>(), sliced(top_k_bytes<Key>(Threads), 0));
  }
  template <class Key, class Value>
  static constexpr std::int64_t of(Merge<Key, Value> /*tag*/) {
    return larger(std::int64_t{2} * Threads * I * size_v<Key>,
                  moved<ValueOrNone<Value>>(2 * Threads));
  }
  template <int N, int OwnBytes>
  static constexpr std::int64_t of(MinBlocks<N, OwnBytes> /*tag*/) {
    return 0;
  }

  // Calls on a striped tile beside a blocked one exchange it, with no tag of their own; one row is
  // enough for that.
  template <class Tag>
  static constexpr std::int64_t striped_row(Tag /*tag*/) {
    return 0;
  }
  template <class T, Access Method>
  static constexpr std::int64_t striped_row(Load<T, Method> tag) {
    return is_striped_copy(tag)
               ? sliced(std::int64_t{Threads} * larger(size_v<T>, widest_access), size_v<T>)
               : 0;
  }
  template <class Tag>
  static constexpr bool is_striped_copy(Tag /*tag*/) {
    return false;
  }
  template <template <class, Access> class Tag, class T, Access Method>
  static constexpr bool is_striped_copy(Tag<T, Method> /*tag*/) {
    return !std::is_same_v<LoadedAs<Method>, Blocked>;
  }

 public:
  template <class... Tags>
  static constexpr std::int64_t bytes() {
    return largest_of(
        0, of(Tags{})...,
        ((is_striped_copy(Tags{}) && ...) ? 0 : largest_of(0, striped_row(Tags{})...)));
  }
};

}  // namespace teamprim::detail::gpu
