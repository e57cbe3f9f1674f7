// A new matrix with rows and columns swapped, and sorted rows. Duplicates keep their order, and
// complex values are not conjugated.
#pragma once

#include <teamprim/sparse/checks.hpp>

namespace teamprim {
namespace detail {

template <class Call, class A, class In>
auto transposed(const Call& call, const In& in, Index64 columns, NewCrs<A> result) {
  using Ordinal = typename NewCrs<A>::Ordinal;
  const Index64 count = in.entries.size();
  require_dimension<Ordinal>(call, "rows", in.rows());
  require_dimension<Ordinal>(call, "columns", columns);
  require_rows(call, columns);
  require_below(call, "entries", in.entries.keys, columns);
  call.launch([&](auto& runner) {
    // Each row marks its first entry, and a running maximum spreads the marks.
    const LongSpan<Ordinal> rows = runner.template take<Ordinal>(count);
    clear_view(runner, rows);
    mark_rows(runner, in.offsets, rows, Position<Ordinal>{});
    scan_view<ScanKind::Inclusive>(runner, rows, rows, Max{}, Fold<Ordinal, Max>(Ordinal{0}),
                                   NoValues{});

    distribute_view(runner, in.entries.keys, result.offsets(runner, columns),
                    detail::pairs_of(rows, in.entries.values), result.entries(runner, count),
                    count * (spare_tenths * result.entry_bytes - 10 * size_v<Ordinal>) / 10);
  });
  return result.finish(in.rows());
}

}  // namespace detail

namespace sparse {

/// A graph does not know its width. It is taken to be square, or as wide as its greatest column
/// needs.
template <class Scope, class A, detail::ForViews<Scope> = 0>
auto transpose(const Scope& s, const A& a) {
  using namespace detail;
  const auto call = view_call(s, "sparse::transpose");
  const auto in = checked_crs_of(call, a);
  Index64 columns = columns_of(a);
  if constexpr (!is_matrix_v<A>)
    columns = lesser(nowhere - 1, fold_now(call, in.entries.keys, Max{}, in.rows() - 1)) + 1;
  return transposed(call, in, columns, NewCrs<typename Owning<A>::type>{});
}

/// Of a graph with this many columns.
template <class Scope, class Graph, detail::ForViews<Scope> = 0>
auto transpose(const Scope& s, const Graph& graph, std::int64_t columns) {
  using namespace detail;
  static_assert(!is_matrix_v<Graph>,
                "teamprim: a matrix knows its number of columns; leave that argument out.");
  const auto call = view_call(s, "sparse::transpose");
  return transposed(call, checked_crs_of(call, graph), columns,
                    NewCrs<typename Owning<Graph>::type>{});
}

}  // namespace sparse
}  // namespace teamprim
