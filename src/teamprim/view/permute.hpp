// Moves the rows of Views of rank 1 and 2, in any layout. Indices may repeat; one outside its View
// aborts.
#pragma once

#include <array>

#include <teamprim/view/columns.hpp>

namespace teamprim {
namespace detail {

template <class Call, class Indices>
void require_apart_from(const Call& call, const Named& named, const Block& written,
                        const Indices& indices) {
  static_assert(is_integral_v<ItemOf<Indices>>, "teamprim: indices are integers.");
  if (written.overlaps(detail::block_of(indices)))
    call.refuse(named, " overlaps ", call.name_of_input(indices), "; give it memory of its own.");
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
  require_columns<Exec, From>();
  require_columns<Exec, To>();
  static_assert(
      may_have_rank_v<From, 2> && may_have_rank_v<To, 2> &&
          std::is_same_v<std::remove_const_t<typename From::value_type>, typename To::value_type>,
      "teamprim: gather takes two Views of one rank and item type, of which the second "
      "is not const.");
  const Named target("to", to);
  const Named source("from", from);
  if (static_cast<Index64>(to.extent(0)) < indices.size())
    call.refuse(target, " has ", to.extent(0), " rows where ", indices.size(), " are needed.");
  if (to.extent(1) != from.extent(1))
    call.refuse(target, " has ", to.extent(1), " columns and ", source, " ", from.extent(1), ".");
  const bool whole_rows = detail::stride_of(from, 1) == 1 && detail::stride_of(to, 1) == 1;
  const Columns targets = split_into_columns(call, "to", to, whole_rows);
  const Columns sources = split_into_columns(call, "from", from, whole_rows);
  const Block written(to, indices.size());
  require_apart_from(call, target, written, indices);
  if (written.overlaps(Block(from, sources.first.rows)))
    call.refuse(target, " overlaps ", source, "; to reorder in place, use permute.");
  if (indices.size() > 0 && sources.count < targets.count)
    call.refuse(source, " has no rows for the indices to name.");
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
  (require_columns<Exec, Views>(), ...);
  static_assert((!std::is_const_v<typename Views::value_type> && ...),
                "teamprim: an output cannot be const.");
  const auto call = view_call(s, "permute");
  const auto indices = call.input("permutation", permutation);
  const Index64 rows = indices.size();
  const std::array<Columns, sizeof...(Views)> all{split_into_columns(
      call, "views", views,
      rows * views.extent(1) * sizeof(typename Views::value_type) <= call.limit())...};
  const auto each = [&](const auto& f) {
    for (const Columns& columns : all) {
      for (Index64 j = 0; j < columns.count; ++j) f(columns[j]);
    }
  };
  const std::array<Named, sizeof...(Views)> names{Named("views", views)...};
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all.at(i).first.rows < rows) {
      call.refuse("View ", i + 1, " of ", names.at(i), " has ", all.at(i).first.rows,
                  " rows, but the permutation has ", rows, ".");
    }
  }
  if (rows == 0) return;

  const std::array<Block, sizeof...(Views)> blocks{Block(views, rows)...};
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    require_apart_from(call, names.at(i), blocks.at(i), indices);
    if (blocks.at(i).overlaps_itself()) call.refuse("the columns of ", names.at(i), " overlap.");
    for (std::size_t other = 0; other < i; ++other) {
      if (blocks.at(i).overlaps(blocks.at(other)))
        call.refuse("View ", i + 1, " of ", names.at(i), " overlaps View ", other + 1, ".");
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
  auto rows = call.input("indices", indices);
  if constexpr (is_table<From>() || is_table<To>()) {
    gather_tables(call, rows, from, to);
  } else {
    if constexpr (has_dynamic_rank_v<From> && has_dynamic_rank_v<To>) {
      if constexpr (std::is_same_v<std::remove_const_t<ItemOf<From>>, ItemOf<To>>) {
        if (detail::rank_of(from) == 2) return gather_tables(call, rows, from, to);
      }
    }
    static_assert(is_integral_v<ItemOf<decltype(rows)>>, "teamprim: indices are integers.");
    auto source = call.input("from", from);
    auto target = call.output("to", to, rows.size());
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
