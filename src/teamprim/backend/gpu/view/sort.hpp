// Chooses the sort for a whole View: enumeration for very few keys with a code, two kernels for a
// few tiles, counting for many bytes, radix passes for many keys with a code, the hybrid sort if
// that code is wide, and merge passes for the rest. Wide values stay where they are until their
// positions have been sorted.
#pragma once

#include <teamprim/backend/gpu/view/counting_sort.hpp>
#include <teamprim/backend/gpu/view/enumeration_sort.hpp>
#include <teamprim/backend/gpu/view/hybrid_sort.hpp>
#include <teamprim/backend/gpu/view/move.hpp>
#include <teamprim/core/fitting.hpp>

namespace teamprim::detail::gpu {

template <Placement Where, class Exec, class Source, class Target, class Order>
void sort_pairs(Runner<Exec>& runner, const Source& source, const Target& main,
                const Order& order) {
  using Key = typename Target::Key;
  using Value = typename Target::Value;
  using Shape =
      SublistShape<Key, Value, tuning::view_sort_threads<Key, sort_item_bytes_v<Key, Value>>>;
  const SortJobs jobs{main.size(), ceil_div(main.size(), Shape::tile)};
  constexpr bool may_merge = !has_code_v<Key, Order> || sizeof(Key) >= 4;
  if constexpr (has_code_v<Key, Order>) {
    // From a copy, it pays only where a team's sort is slow.
    constexpr bool in_sight = Where == Placement::Apart && is_cheap_v<decltype(source.keys)>;
    if constexpr (in_sight) {
      if (main.size() <= tuning::enumerated_keys)
        return enumeration_sort(runner, source, main, order);
    } else if constexpr (Where == Placement::Apart || sizeof(Key) > 4 ||
                         (sizeof(Key) == 4 && has_value_v<Value>)) {
      if (main.size() <= tuning::enumerated_keys && main.size() > tuning::least_enumerated_copy) {
        const Target copy = runner.take_like(main);
        runner.each("copy", main.size(), CopyPair<Target, Source>{copy, source});
        return enumeration_sort(runner, copy, main, order);
      }
    }
    if (may_merge ? main.size() > tuning::merged_keys(code_width<Key>(order))
                  : jobs.room > tuning::ranked_sublists) {
      if constexpr (sizeof(Key) == 8 && is_one_of_v<Order, Less, Greater> &&
                    is_cheap_v<decltype(source.keys)>) {
        return hybrid_sort_view<Where>(runner, source, main, order);
      } else if constexpr (sorts_by_counting_v<Key, Value, Order>) {
        return counting_sort_view(runner, source.keys, main.keys, order);
      } else {
        return radix_sort_view<Where>(runner, source, main, runner.take_like(main), order);
      }
    }
  }
  const Target spare = runner.take_like(jobs.room > 1 ? main : main.sub(0, 0));
  if constexpr (Where == Placement::Apart)
    runner.each("gather", main.size(), CopyPair<Target, Source>{main, source});
  if (jobs.room <= tuning::ranked_sublists) {
    sort_few_tiles<Shape>(runner, main, spare, jobs, order);
  } else if constexpr (may_merge) {
    sort_jobs<Shape>(runner, main, spare, jobs, order);
  }
}

// Moves items by their words, from positions[i] or, without any, from i.
struct MoveWordsBody : TeamBody<256> {
  static constexpr int rows = 512;
  Column column;
  Index64 count;
  const std::uint32_t* positions;

  template <class G>
  TEAMPRIM_DETAIL_FN void operator()(const G& g, int team, int /*teams*/) const {
    const Index64 first = Index64{team} * rows;
    move_column(g, column, count_from(first, count, rows), Consecutive{first}, [&](int k) {
      return positions != nullptr ? Index64{positions[first + k]} : first + k;
    });
  }
};

template <class Exec, class To, class From>
void move_by_words(Runner<Exec>& runner, const char* step, const To& to, const From& from,
                   const std::uint32_t* positions) {
  constexpr int bytes = size_v<ItemOf<To>>;
  const auto addresses =
      reinterpret_cast<std::uintptr_t>(to.data) | reinterpret_cast<std::uintptr_t>(from.data);
  const auto word = static_cast<int>(widest_divisor(addresses | bytes));
  const Column column{reinterpret_cast<char*>(to.data),
                      reinterpret_cast<const char*>(from.data),
                      to.stride() * bytes,
                      from.stride() * bytes,
                      word,
                      bytes / word};
  runner.teams(step, ceil_div(to.size(), MoveWordsBody::rows),
               MoveWordsBody{{}, column, to.size(), positions});
}

// Sorts `source` into `main`. In place, they are the same.
template <Placement Where, class Exec, class Source, class Target, class Order>
void sort_view(Runner<Exec>& runner, const Source& source, const Target& main, const Order& order) {
  using Value = typename Target::Value;
  if constexpr (Where == Placement::InPlace && has_value_v<Value> &&
                sizeof(Value) > widest_access) {
    using Shape = SublistShape<typename Target::Key, Value>;
    if (main.size() <= Shape::tile || !detail::fits<std::uint32_t>(main.size())) {
      const SortJobs jobs{main.size(), ceil_div(main.size(), Shape::tile)};
      return sort_jobs<Shape>(runner, main, runner.take_like(jobs.room > 1 ? main : main.sub(0, 0)),
                              jobs, order);
    }
    const auto positions = runner.template take<std::uint32_t>(main.size());
    copy_view(runner, "number", positions,
              detail::generated(main.size(), Position<std::uint32_t>{}));
    const auto numbered = detail::pairs_of(main.keys, positions);
    runner.briefly([&] { sort_pairs<Where>(runner, numbered, numbered, order); });
    const auto sorted = runner.template take<Value>(main.size());
    move_by_words(runner, "gather_values", sorted, main.values, positions.data);
    move_by_words(runner, "write_values", main.values, sorted, nullptr);
  } else {
    sort_pairs<Where>(runner, source, main, order);
  }
}

}  // namespace teamprim::detail::gpu
