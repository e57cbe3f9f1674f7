// One kernel that moves items of many arrays: item sources(k) goes to item targets(k), for each k.
//
// Memory is moved as untyped words, as wide as its alignment allows. A column is the elements of an
// item that are neighbours on both sides. A group takes a range of k, reads its indices once, and
// moves a slab of columns. The groups of a slab follow each other, and a slab fits the cache, so
// that random indices find their rows there.
#pragma once

#include <cstdint>
#include <type_traits>

#include <teamprim/view/arrays.hpp>
#include <teamprim/view/call.hpp>
#include <teamprim/view/move_ends.hpp>
#include <teamprim/view/move_plan.hpp>
#include <teamprim/view/move_singly.hpp>

namespace teamprim::detail {

struct CompilerFence {
  TEAMPRIM_DETAIL_FN CompilerFence() { asm volatile("" : : : "memory"); }
  TEAMPRIM_DETAIL_FN ~CompilerFence() { asm volatile("" : : : "memory"); }
  CompilerFence(const CompilerFence&) = delete;
  CompilerFence& operator=(const CompilerFence&) = delete;
};

// Which side of a move an accessor is. The other is a buffer, or the same accessor.
enum class Flow { ToBuffer, FromBuffer, Within };

// The accessors among a call's arrays.
struct NoAccessors {
  void add(int /*number*/, const Strided& /*buffer*/) {}
  void clear() {}
  template <Flow>
  TEAMPRIM_DETAIL_FN void move(Index64 /*to*/, Index64 /*from*/) const {}
};

template <class First, class Rest>
struct Accessors {
  using T = typename First::value_type;
  First first;
  Rest rest;
  bool moves = false;
  char* buffer = nullptr;
  Index64 stride = 0;

  void add(int number, const Strided& other_side) {
    if (number > 0) return rest.add(number - 1, other_side);
    moves = true;
    buffer = other_side.data;
    stride = other_side.items.stride;
  }
  void clear() {
    moves = false;
    rest.clear();
  }

  template <Flow Way>
  TEAMPRIM_DETAIL_FN void move(Index64 to, Index64 from) const {
    if (moves) {
      Uninitialized<T> item;
      if constexpr (Way == Flow::FromBuffer) {
        copy(&item, buffer + from * stride);
      } else {
        item.get() = static_cast<T>(first.get(from));
      }
      if constexpr (Way == Flow::ToBuffer) {
        copy(buffer + to * stride, &item);
      } else {
        first.set(to, static_cast<const T&>(item.get()));
      }
    }
    rest.template move<Way>(to, from);
  }

  // A GPU copies byte by byte unless it is told of an alignment.
  TEAMPRIM_DETAIL_FN void copy(void* to, const void* from) const {
    if ((reinterpret_cast<std::uintptr_t>(buffer) | static_cast<std::uintptr_t>(stride)) %
            alignof(T) ==
        0) {
      *static_cast<Uninitialized<T>*>(to) = *static_cast<const Uninitialized<T>*>(from);
    } else {
      memcpy(to, from, sizeof(T));
    }
  }
};

inline NoAccessors accessors_among() { return {}; }

template <class First, class... Rest>
auto accessors_among([[maybe_unused]] const First& first, const Rest&... rest) {
  if constexpr (is_accessor_v<First>) {
    return Accessors<First, decltype(detail::accessors_among(rest...))>{
        first, detail::accessors_among(rest...)};
  } else {
    return detail::accessors_among(rest...);
  }
}

template <Flow Way, class Targets, class Sources, class Typed, int Room>
struct MoveItems {
  static constexpr int threads = 256;
  static constexpr int batch = 4;
  static constexpr int longest_range =
      longest_staged_range * (Targets::is_listed || Sources::is_listed ? 1 : 16);
  static constexpr int staged_bytes = longest_range * size_v<Index64>;
  static constexpr int window_at = (Targets::is_listed + Sources::is_listed) * staged_bytes;
  static constexpr int bytes =
      window_at + repeat_check_bytes<Targets> + planning_bytes<Sources> + 1;

  Targets targets;
  Sources sources;
  Typed typed;
  Index64 count;
  MovePlan<Room> plan{};
  MoveShape shape{};
  bool has_typed = false;

  // The caller has asked plan.has_room_for(to).
  void add(const Strided& to, const Strided& from, int accessor = ArrayInfo::in_memory) {
    if (accessor == ArrayInfo::in_memory) return plan.add(to, from);
    typed.add(accessor, Way == Flow::ToBuffer ? to : from);
    has_typed = true;
  }

  // Launches first if it is full.
  template <class Runner>
  void add_or_launch(Runner& runner, const char* step, const Strided& to, const Strided& from,
                     int accessor = ArrayInfo::in_memory) {
    if (accessor == ArrayInfo::in_memory && !plan.has_room_for(to)) launch(runner, step);
    add(to, from, accessor);
  }

  // The accessors are one more slab. Indices are checked even where they have nothing to move.
  template <class Runner>
  void launch(Runner& runner, const char* step) {
    bool done = false;
    if constexpr (!Runner::has_few_threads && repeat_check_bytes<Targets> == 0) {
      done = !has_typed &&
             MoveSingly<Targets, Sources>::launch(runner, step, targets, sources, count, plan);
    }
    if (!done) {
      shape = plan.shape_for(count, longest_range, runner.busy_groups());
      const Index64 slabs = larger<Index64>(1, ceil_div(plan.columns, shape.slab) + has_typed);
      runner.template each_group<bytes, threads>(step, slabs * shape.ranges, *this);
    }
    if constexpr (repeat_check_bytes<Targets> != 0) targets.check.notes = false;
    plan = {};
    typed.clear();
    has_typed = false;
  }

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, char* scratch, int part) const {
    // The words stand for elements of other types; the host compiler must not move their accesses
    // across this kernel.
    const CompilerFence fence;
    const int slab = part / shape.ranges;
    const Index64 first = Index64{part % shape.ranges} * shape.range;
    const int rows = count_from(first, count, shape.range);
    auto* const room = reinterpret_cast<Index64*>(scratch);
    const auto from = sources.template stage<batch>(
        g, room + (Targets::is_listed ? longest_range : 0), first, rows);
    const auto to = targets.template stage<batch>(g, room, first, rows);
    g.sync();
    move_slab(g, slab, rows, to, from);
    if constexpr (repeat_check_bytes<Targets> != 0) {
      if (slab == 0 && targets.check.notes)
        targets.check.note(g, scratch + window_at, targets.indices, first, to, rows);
    }
  }

  template <class G, class To, class From>
  TEAMPRIM_DETAIL_FN void move_slab(const G& g, int slab, int rows, const To& to,
                                    const From& from) const {
    Index64 column = slab * shape.slab;
    if (column >= plan.columns) {
      g.share(rows, [&](int k) {
        if ((to(k) | from(k)) >= 0) typed.template move<Way>(to(k), from(k));
      });
      return;
    }
    int number = 0;
    TEAMPRIM_DETAIL_NO_UNROLL
    for (Index64 left = lesser(shape.slab, plan.columns - column); left > 0; --left, ++column) {
      TEAMPRIM_DETAIL_NO_UNROLL
      while (column >= plan.moves[number].columns) column -= plan.moves[number++].columns;
      move_column(g, plan.column(number, column), rows, to, from);
    }
  }
};

template <class Array>
constexpr int item_axes() {
  if constexpr (is_along_v<Array>) {
    return item_axes<decltype(Array::view)>();
  } else if constexpr (is_view_v<Array>) {
    return rank_v<Array> - 1;
  } else {
    return 0;
  }
}

// A mover of `count` items of these arrays. Its size adds to the time of a launch, so few arrays
// get a small one.
template <Flow Way, class Targets, class Sources, class... Arrays>
auto mover_of(const Targets& targets, const Sources& sources, Index64 count,
              const Arrays&... arrays) {
  constexpr int few = 8;
  constexpr bool small = !(is_array_list_v<Arrays> || ...) && sizeof...(Arrays) <= few &&
                         (0 + ... + item_axes<Arrays>()) <= MovePlan<few>::most_axes;
  using Typed = decltype(detail::accessors_among(arrays...));
  return MoveItems < Way, Targets, Sources, Typed,
         small ? few : 32 > {targets, sources, detail::accessors_among(arrays...), count};
}

}  // namespace teamprim::detail
