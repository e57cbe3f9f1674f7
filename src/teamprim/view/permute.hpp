// Moves the rows of Views of rank 1 and 2, in any layout. Indices may repeat; one outside its View
// aborts.
#pragma once

#include <array>

#include <teamprim/view/columns.hpp>

namespace teamprim {
namespace detail {

template <class Call, class Indices>
void require_apart_from(const Call& call, const Block& written, const Indices& indices) {
  static_assert(std::is_integral_v<ItemOf<Indices>>, "teamprim: indices are integers.");
  if (written.overlaps(detail::block_of(indices)))
    call.refuse("a View that is written overlaps the indices.");
}

template <class Indices, class From, class To>
struct GatherItem {
  Indices indices;
  From from;
  To to;
  CarriedSite site;

  TEAMPRIM_DETAIL_FN void operator()(Index64 i) const {
    const auto source = static_cast<Index64>(indices[i]);
    check_row(source, from.size(), site);
    to.put(i, from[source]);
  }
};

template <class Call, class Indices, class From, class To>
void gather_tables(const Call& call, const Indices& indices, const From& from, const To& to) {
  using Exec = typename Call::execution_space;
  static_assert(is_table<From>() && is_table<To>() &&
                    std::is_same_v<typename From::non_const_value_type, typename To::value_type>,
                "teamprim: gather takes two Views of one rank and item type, of which the second "
                "is not const.");
  if (static_cast<Index64>(to.extent(0)) < indices.size())
    call.refuse("`to` has ", to.extent(0), " rows where ", indices.size(), " are needed.");
  if (to.extent(1) != from.extent(1))
    call.refuse("`to` has ", to.extent(1), " columns and `from` ", from.extent(1), ".");
  const bool whole_rows = from.stride(1) == 1 && to.stride(1) == 1;
  const Columns targets = split_into_columns<Exec>(to, whole_rows);
  const Columns sources = split_into_columns<Exec>(from, whole_rows);
  const Block written(to, indices.size());
  require_apart_from(call, written, indices);
  if (written.overlaps(Block(from, sources.first.rows)))
    call.refuse("`to` overlaps `from`; to reorder in place, use permute.");
  if (indices.size() > 0 && sources.count < targets.count)
    call.refuse("`from` has no rows for the indices to name.");
  call.launch([&](auto& runner) {
    MoveColumns<Indices> moves{indices, runner.site("indices")};
    for (Index64 j = 0; j < lesser(targets.count, sources.count); ++j) {
      moves.add(targets[j], sources[j]);
      if (moves.count == moves.room) moves.launch(runner, "gather");
    }
    moves.launch(runner, "gather");
  });
}

// Gathers as many columns as the room holds into it, and copies them back: two kernels per batch.
template <class Runner, class Indices, class EachColumn>
void permute_in_batches(Runner& runner, const Indices& indices, Index64 room,
                        const EachColumn& each) {
  const Index64 rows = indices.size();
  char* const memory = runner.template take<char>(room).data;
  auto positions = detail::generated(rows, Position<Index64>{});
  MoveColumns<Indices> out{indices, runner.site("permutation")};
  MoveColumns<decltype(positions)> back{positions, out.site};
  Index64 used = 0;
  const auto flush = [&] {
    out.launch(runner, "gather");
    back.launch(runner, "copy_back");
    used = 0;
  };
  each([&](const Column& column) {
    const Index64 start =
        round_up<Index64>(used, static_cast<Index64>(widest_divisor(column.bytes)));
    if (start + rows * column.bytes > room || out.count == out.room) {
      flush();
    } else {
      used = start;
    }
    const Column copy{memory + used, column.bytes, rows, column.bytes};
    out.add(copy, column);
    back.add(column, copy);
    used += rows * column.bytes;
  });
  flush();
}

}  // namespace detail

/// v(i) = old v(permutation(i)) for every View, and i below permutation.size(); later rows stay
/// untouched. It takes the size of those rows, or under a workspace's limit works in batches, down
/// to one column.
template <class Scope, class Permutation, class... Views, detail::ForViews<Scope> = 0>
void permute(const Scope& s, const Permutation& permutation, const Views&... views) {
  using namespace detail;
  using Exec = typename Scope::execution_space;
  static_assert((!std::is_const_v<typename Views::value_type> && ...),
                "teamprim: an output cannot be const.");
  const auto call = view_call(s, "permute");
  const auto indices = call.input(permutation);
  const Index64 rows = indices.size();
  const std::array<Columns, sizeof...(Views)> all{split_into_columns<Exec>(
      views, rows * views.extent(1) * sizeof(typename Views::value_type) <= call.limit())...};
  const auto each = [&](const auto& f) {
    for (const Columns& columns : all) {
      for (Index64 j = 0; j < columns.count; ++j) f(columns[j]);
    }
  };
  for (const std::size_t extent :
       {static_cast<std::size_t>(rows), static_cast<std::size_t>(views.extent(0))...}) {
    if (static_cast<Index64>(extent) < rows)
      call.refuse("a View has ", extent, " rows, but the permutation has ", rows, ".");
  }
  if (rows == 0) return;

  const std::array<Block, sizeof...(Views)> blocks{Block(views, rows)...};
  for (auto block = blocks.begin(); block != blocks.end(); ++block) {
    require_apart_from(call, *block, indices);
    if (block->overlaps_itself()) call.refuse("the columns of a View overlap.");
    for (auto other = blocks.begin(); other != block; ++other) {
      if (block->overlaps(*other)) call.refuse("two of the Views overlap.");
    }
  }

  Index64 total = 0;
  Index64 widest = 0;
  each([&](const Column& column) {
    total += rows * column.bytes;
    widest = larger(widest, rows * column.bytes);
  });
  const auto room = larger(widest, static_cast<Index64>(lesser<std::size_t>(total, call.limit())));
  call.launch([&](auto& runner) { permute_in_batches(runner, indices, room, each); });
}

/// to(i) = from(indices(i)), for i below indices.size(). Views of rank 2 have one item type and
/// width.
template <class Scope, class Indices, class From, class To, detail::ForViews<Scope> = 0>
void gather(const Scope& s, const Indices& indices, const From& from, const To& to) {
  using namespace detail;
  const auto call = view_call(s, "gather");
  auto rows = call.input(indices);
  if constexpr (is_table<From>() || is_table<To>()) {
    gather_tables(call, rows, from, to);
  } else {
    static_assert(std::is_integral_v<ItemOf<decltype(rows)>>, "teamprim: indices are integers.");
    auto source = call.input(from);
    auto target = call.output(to, rows.size());
    call.require_apart(target, source, rows);
    call.launch([&](auto& runner) {
      auto checked = call.template fitted<ItemOf<decltype(source)>>(runner, target, "from");
      runner.each("gather", rows.size(),
                  GatherItem<decltype(rows), decltype(source), decltype(checked)>{
                      rows, source, checked, runner.site("indices")});
    });
  }
}

}  // namespace teamprim
