// A tile: a sequence of at most threads x items values that knows its length. On a GPU the team's
// threads hold it in registers, as its arrangement says. On the host one thread holds all of it.
#pragma once

#include <type_traits>

#include <teamprim/backend/dispatch.hpp>
#include <teamprim/core/inside.hpp>

namespace teamprim {

/// A team of Threads x VectorLength hardware threads, each of which holds Items values.
template <int Threads, int Items, int VectorLength = 1>
struct Shape {
  static_assert(Threads >= 1 && Items >= 1,
                "teamprim: a Shape has at least one thread and one item per thread.");
  static_assert(is_pow2(VectorLength) && VectorLength <= 32,
                "teamprim: a vector length is 1, 2, 4, 8, 16 or 32.");
  static_assert(Threads * VectorLength <= 1024,
                "teamprim: a Shape's threads times its vector length is at most 1024.");
  static constexpr int threads = Threads;
  static constexpr int items = Items;
  static constexpr int vector_length = VectorLength;
};

namespace detail {

inline constexpr long long largest_tile_bytes = 2 << 20;

namespace inert {

// A member, so that a tile's type does not name the back end; see calls.hpp.
template <class Backend, class TileShape>
struct GeometryOf {
  struct type {
    static constexpr bool shared = Backend::is_device;
    static constexpr int size = TileShape::threads * TileShape::vector_length * TileShape::items;
    static constexpr int slots = shared ? TileShape::items : size;

    template <int Capacity = 0>
    TEAMPRIM_DETAIL_FN static auto group(int league_rank = 0, char* scratch = nullptr) {
      return Backend::template tile_group<TileShape::threads, TileShape::vector_length, Capacity>(
          league_rank, scratch);
    }
  };
};

}  // namespace inert

}  // namespace detail

/// Name it as Policy::tile_type<T, Arrangement>, or let `auto` do so.
template <class T, class Geometry, class Arrangement = Blocked>
class Tile {
  static_assert(detail::require_item<T>());
  static_assert(detail::is_one_of_v<Arrangement, Blocked, Striped, WarpStriped>,
                "teamprim: an arrangement is Blocked, Striped or WarpStriped.");
  static_assert(static_cast<long long>(Geometry::size) * detail::size_v<T> <=
                    detail::largest_tile_bytes,
                "teamprim: a tile holds at most 2 MiB; use a smaller Shape.");

 public:
  using value_type = T;
  using arrangement = Arrangement;
  static constexpr int capacity = Geometry::size;

  /// An empty tile.
  TEAMPRIM_DETAIL_FN Tile() {
    if constexpr (Geometry::shared) items_ = {};
  }

  TEAMPRIM_DETAIL_FN int size() const { return size_; }

  /// Calls f(position, item) for the items that this thread holds. It waits for no other thread.
  template <class F>
  TEAMPRIM_DETAIL_FN void for_each(const F& f) {
    visit(items_, f);
  }
  template <class F>
  TEAMPRIM_DETAIL_FN void for_each(const F& f) const {
    visit(items_, f);
  }

  /// Copies this thread's items out. Entries past the end of a short tile are left alone.
  TEAMPRIM_DETAIL_FN void copy_to(T (&own)[Geometry::slots]) const {
    static_assert(std::is_same_v<Arrangement, Blocked>,
                  "teamprim: copy_to takes a blocked tile; exchange it first.");
    using detail::each_item;
    each_item<Blocked, Geometry::slots>(Geometry::group(), size_,
                                        [&](int i, int /*at*/) { own[i] = items_[i]; });
  }

 private:
  friend struct detail::Inside;

  template <class Own, class F>
  TEAMPRIM_DETAIL_FN void visit(Own& own, const F& f) const {
    using detail::each_item;
    each_item<Arrangement, Geometry::slots>(Geometry::group(), size_,
                                            [&](int i, int at) { f(at, own[i]); });
  }

  // On the host it starts a cache line, so that no vector access straddles two.
  alignas(T) alignas(Geometry::shared ? 1 : 64) detail::Items<T, Geometry::slots> items_;
  int size_ = 0;
};

}  // namespace teamprim
