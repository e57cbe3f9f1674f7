// The tags by which a TilePolicy or a Plan lists the primitives that its kernel calls. They size
// the scratch, which the listed primitives share. A tag's types must be those of the call.
#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>

#include <teamprim/core/storage.hpp>

namespace teamprim {

/// How a tile moves between memory and registers on a GPU. All methods put the same bytes in
/// memory.
enum class Access {
  Auto,                     ///< the fastest for the shape
  Direct,                   ///< each thread moves its own items, one by one
  Striped,                  ///< neighbouring threads move neighbouring items; loads a striped tile
  Vectorize,                ///< Direct, in words of up to 16 bytes where alignment allows
  Transpose,                ///< striped in memory, exchanged through scratch by the whole team
  WarpTranspose,            ///< the same by each warp alone
  WarpTransposeTimesliced,  ///< WarpTranspose with the warps taking turns on one warp's scratch
  WarpStriped,              ///< Striped within each warp's block; loads a warp-striped tile
};

/// Thread t holds positions [t * items, (t + 1) * items).
struct Blocked {};
/// Thread t holds positions t, t + threads, t + 2 * threads, ...
struct Striped {};
/// Each warp holds a block of the tile, striped over its lanes.
struct WarpStriped {};

template <class T, Access Method = Access::Auto>
struct Load {};
template <class T, Access Method = Access::Auto>
struct Store {};
template <class T>
struct Exchange {};
/// For reductions and scans, T is the accumulator.
template <class T>
struct Reduce {};
template <class T>
struct Scan {};
template <class Key, class Value = void>
struct Sort {};
template <class T>
struct Select {};
template <class T>
struct Adjacent {};
template <class T>
struct RunLength {};
template <class Key, class T>
struct ByKey {};
template <class Count, int MaxBins>
struct Histogram {};
/// With MaxK, for a k up to that from rows of any length.
template <class Key, int MaxK = 0>
struct TopK {
  static_assert(MaxK >= 0 && MaxK <= 1 << 16, "teamprim: TopK's MaxK is at most 65536.");
};
template <class Key, class Value = void>
struct Merge {};
/// The second launch bound: how many teams should fit on one multiprocessor. It is a wish, cut to
/// what the GPU holds of teams that take OwnBytes of scratch for their own use.
template <int N, int OwnBytes = 0>
struct MinBlocks {};

namespace detail {

template <Access Method>
using LoadedAs =
    std::conditional_t<Method == Access::Striped, Striped,
                       std::conditional_t<Method == Access::WarpStriped, WarpStriped, Blocked>>;

template <class Value>
using ValueOrNone = std::conditional_t<std::is_void_v<Value>, NoValue, Value>;

template <class Listed, class Wanted>
inline constexpr bool covers_v = std::is_same_v<Listed, Wanted>;
template <class Key, class Value>
inline constexpr bool covers_v<Sort<Key, Value>, Sort<Key>> = true;
template <class Key, class Value>
inline constexpr bool covers_v<Merge<Key, Value>, Merge<Key>> = true;
template <class Key, int MaxK>
inline constexpr bool covers_v<TopK<Key, MaxK>, TopK<Key>> = true;

template <class Key, class Listed>
inline constexpr int max_k_in_v = 0;
template <class Key, int MaxK>
inline constexpr int max_k_in_v<Key, TopK<Key, MaxK>> = MaxK;

// Whether a tag's scratch depends on the longest row.
template <class Listed>
inline constexpr bool needs_longest_v = false;
template <class Key, class Value>
inline constexpr bool needs_longest_v<Sort<Key, Value>> = true;
template <class Key>
inline constexpr bool needs_longest_v<TopK<Key>> = true;

template <template <class...> class Kind, class Listed>
inline constexpr bool is_kind_v = false;
template <template <class...> class Kind, class... Types>
inline constexpr bool is_kind_v<Kind, Kind<Types...>> = true;

// The second parameter of the first listed Tag<T, ...>, or -1.
template <template <class, Access> class Tag, class T, class Listed>
inline constexpr int method_in_v = -1;
template <template <class, Access> class Tag, class T, Access Method>
inline constexpr int method_in_v<Tag, T, Tag<T, Method>> = static_cast<int>(Method);

template <class Count, class Listed>
inline constexpr int bins_in_v = -1;
template <class Count, int MaxBins>
inline constexpr int bins_in_v<Count, Histogram<Count, MaxBins>> = MaxBins;

// The count type of the first Histogram tag, for a sink that has none.
template <class... Tags>
struct FirstCount {
  using type = int;
};
template <class Tag, class... Rest>
struct FirstCount<Tag, Rest...> : FirstCount<Rest...> {};
template <class Count, int MaxBins, class... Rest>
struct FirstCount<Histogram<Count, MaxBins>, Rest...> {
  using type = Count;
};

// The accumulator in the first Scan, Reduce or ByKey tag of a kind, for a sink that has no item
// type.
template <template <class...> class Kind, class Otherwise, class... Tags>
struct FirstAccumulator {
  using type = Otherwise;
};
template <template <class...> class Kind, class Otherwise, class Tag, class... Rest>
struct FirstAccumulator<Kind, Otherwise, Tag, Rest...>
    : FirstAccumulator<Kind, Otherwise, Rest...> {};
template <template <class...> class Kind, class Otherwise, class... Types, class... Rest>
struct FirstAccumulator<Kind, Otherwise, Kind<Types...>, Rest...> {
  using type = std::tuple_element_t<sizeof...(Types) - 1, std::tuple<Types...>>;
};

template <class Listed>
inline constexpr int min_blocks_in_v = 0;
template <int N, int OwnBytes>
inline constexpr int min_blocks_in_v<MinBlocks<N, OwnBytes>> = N;

template <class Listed>
inline constexpr int own_bytes_in_v = 0;
template <int N, int OwnBytes>
inline constexpr int own_bytes_in_v<MinBlocks<N, OwnBytes>> = OwnBytes;

template <class T>
inline constexpr std::size_t alignment_in_v = 1;
template <template <class...> class Tag, class... Types>
inline constexpr std::size_t alignment_in_v<Tag<Types...>> = [] {
  std::size_t widest = 1;
  ((widest = alignof(ValueOrNone<Types>) > widest ? alignof(ValueOrNone<Types>) : widest), ...);
  return widest;
}();
template <template <class, Access> class Tag, class T, Access Method>
inline constexpr std::size_t alignment_in_v<Tag<T, Method>> = alignof(T);
template <class Key, int MaxK>
inline constexpr std::size_t alignment_in_v<TopK<Key, MaxK>> = alignof(Key);

template <class... Numbers>
TEAMPRIM_DETAIL_FN constexpr long long largest_of(long long first, Numbers... rest) {
  ((first = static_cast<long long>(rest) > first ? static_cast<long long>(rest) : first), ...);
  return first;
}

template <class... Numbers>
TEAMPRIM_DETAIL_FN constexpr int first_found(Numbers... numbers) {
  int found = -1;
  ((found = found < 0 ? numbers : found), ...);
  return found;
}

template <class... Tags>
struct TagList {
  template <class Wanted>
  static constexpr bool has = (covers_v<Tags, Wanted> || ...);
  template <class Wanted>
  static constexpr bool has_exactly = (std::is_same_v<Tags, Wanted> || ...);
  template <class Key>
  static constexpr int max_k = static_cast<int>(largest_of(0, max_k_in_v<Key, Tags>...));
  template <class T>
  static constexpr int load_method = first_found(method_in_v<Load, T, Tags>...);
  template <class T>
  static constexpr int store_method = first_found(method_in_v<Store, T, Tags>...);
  template <class Count>
  static constexpr int max_bins = static_cast<int>(largest_of(-1, bins_in_v<Count, Tags>...));
  template <template <class...> class Kind>
  static constexpr bool has_kind = (is_kind_v<Kind, Tags> || ...);
  // T if Wanted is listed, or else what the first tag of that kind names.
  template <template <class...> class Kind, class Wanted, class T>
  using accumulator =
      std::conditional_t<has<Wanted>, T, typename FirstAccumulator<Kind, T, Tags...>::type>;
  using first_count = typename FirstCount<Tags...>::type;
  static constexpr int min_blocks = static_cast<int>(largest_of(0, min_blocks_in_v<Tags>...));
  static constexpr int own_bytes = static_cast<int>(largest_of(0, own_bytes_in_v<Tags>...));
  static constexpr auto alignment =
      static_cast<std::size_t>(largest_of(16, alignment_in_v<Tags>...));
};

// One sentence per tag. The compiler prints the tag's types beside it.
#define TEAMPRIM_DETAIL_REQUIRE_TAG(Tag, parameters)                        \
  template <class List, class... Types>                                     \
  TEAMPRIM_DETAIL_FN constexpr void require_tag(Tag<Types...> /*wanted*/) { \
    static_assert(List::template has<Tag<Types...>>,                        \
                  "teamprim: add " #Tag parameters                          \
                  " to the tags of the TilePolicy or of reserve().");       \
  }
TEAMPRIM_DETAIL_REQUIRE_TAG(Exchange, "<T>")
TEAMPRIM_DETAIL_REQUIRE_TAG(Reduce, "<T>, where T is the accumulator,")
TEAMPRIM_DETAIL_REQUIRE_TAG(Scan, "<T>, where T is the accumulator,")
TEAMPRIM_DETAIL_REQUIRE_TAG(Sort, "<Key>, or Sort<Key, Value> for pairs,")
TEAMPRIM_DETAIL_REQUIRE_TAG(Select, "<T>")
TEAMPRIM_DETAIL_REQUIRE_TAG(Adjacent, "<T>")
TEAMPRIM_DETAIL_REQUIRE_TAG(RunLength, "<T>")
TEAMPRIM_DETAIL_REQUIRE_TAG(ByKey, "<Key, T>")
TEAMPRIM_DETAIL_REQUIRE_TAG(Merge, "<Key>, or Merge<Key, Value> for pairs,")
#undef TEAMPRIM_DETAIL_REQUIRE_TAG

template <class List, class Key>
TEAMPRIM_DETAIL_FN constexpr void require_tag(TopK<Key> /*wanted*/) {
  static_assert(List::template has<TopK<Key>>,
                "teamprim: add TopK<Key> to the tags of the TilePolicy or of reserve().");
}

template <class List, class Count>
TEAMPRIM_DETAIL_FN constexpr int require_histogram_tag() {
  static_assert(
      List::template max_bins<Count> >= 0,
      "teamprim: add Histogram<Count, MaxBins> to the tags of the TilePolicy or of reserve().");
  return List::template max_bins<Count>;
}

}  // namespace detail
}  // namespace teamprim
