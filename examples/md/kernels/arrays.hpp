// Sums and prefix sums of whole arrays, composed from tiles. They combine in a fixed order, so they are repeatable.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstddef>
#include <cstdint>
#include <string>
#include <teamprim/teamprim.hpp>

namespace md {

namespace tp = teamprim;

using Offset = std::int64_t;

template <class Exec, class T>
using Array = Kokkos::View<T*, typename Exec::memory_space>;

template <class Exec>
using Range = Kokkos::RangePolicy<Exec, Kokkos::IndexType<Offset>>;

template <class Exec, class T>
Array<Exec, T> allocate(const std::string& label, Offset size) {
  return Array<Exec, T>(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), static_cast<std::size_t>(size));
}

template <class View>
KOKKOS_FUNCTION Offset size_of(const View& view) {
  return static_cast<Offset>(view.extent(0));
}

template <class Exec, class View>
typename View::value_type last_of(const Exec& exec, const View& view) {
  typename View::value_type value{};
  exec.fence();
  Kokkos::deep_copy(value, Kokkos::subview(view, view.extent(0) - 1));
  return value;
}

// The length of the tile that starts at `first`, in a sequence that ends at `end`.
KOKKOS_INLINE_FUNCTION int tile_length(Offset first, Offset end, int tile_size) {
  return end - first < tile_size ? static_cast<int>(end - first) : tile_size;
}

// The first place in [0, size) where `below` is false; it must be true up to some place and false from there on.
template <class Below>
KOKKOS_FUNCTION int partition_point(int size, const Below& below) {
  int first = 0;
  while (first < size) {
    const int middle = first + (size - first) / 2;
    if (below(middle)) {
      first = middle + 1;
    } else {
      size = middle;
    }
  }
  return first;
}

using ArrayShape = tp::Shape<128, 8>;
constexpr int array_tile = ArrayShape::threads * ArrayShape::items;

inline int array_tiles(Offset size) { return static_cast<int>((size + array_tile - 1) / array_tile); }

template <class Exec, class T>
Array<Exec, T> tile_sums(const Exec& exec, const Array<Exec, T>& items) {
  using Policy = tp::TilePolicy<Exec, ArrayShape, tp::Load<T>, tp::Reduce<T>>;
  const auto sums = allocate<Exec, T>("md::tile_sums", array_tiles(size_of(items)));
  Kokkos::parallel_for(
      "md::tile_sums", Policy::over(exec, items.size()), KOKKOS_LAMBDA(const typename Policy::member_type& member) {
        const typename Policy::team_type team(member);
        const T total = tp::reduce(team, tp::load(team, items), T{}, tp::Sum{});
        Kokkos::single(Kokkos::PerTeam(member), [&] { sums(member.league_rank()) = total; });
      });
  return sums;
}

// Of at least one item.
template <class Exec, class T>
T sum(const Exec& exec, Array<Exec, T> items) {
  while (items.size() > 1) items = tile_sums<Exec, T>(exec, items);
  return last_of(exec, items);
}

// Replaces each count by the sum of those before it. A spare last count of 0 thus becomes the total.
template <class Exec>
void scan_counts(const Exec& exec, const Array<Exec, Offset>& counts) {
  using Policy = tp::TilePolicy<Exec, ArrayShape, tp::Load<Offset>, tp::Scan<Offset>, tp::Store<Offset>>;
  Array<Exec, Offset> before_tile;
  if (size_of(counts) > array_tile) {
    before_tile = tile_sums<Exec, Offset>(exec, counts);
    scan_counts(exec, before_tile);
  }
  Kokkos::parallel_for(
      "md::scan_counts", Policy::over(exec, counts.size()), KOKKOS_LAMBDA(const typename Policy::member_type& member) {
        const typename Policy::team_type team(member);
        auto tile = tp::load(team, counts);
        const Offset before = member.league_rank() == 0 ? 0 : before_tile(member.league_rank());
        tp::exclusive_scan(team, tile, before);
        tp::store(team, counts, tile);
      });
}

}  // namespace md
