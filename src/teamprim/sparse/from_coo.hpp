// Assembles a matrix with sorted rows from triplets in any order. Duplicates are summed strictly in
// input order, so every back end gives the same bits.
#pragma once

#include <teamprim/sparse/merge_duplicates.hpp>

namespace teamprim::sparse {

/// `row`, `col` and `value` are Views or lazy sequences of one length. An index out of range throws
/// std::invalid_argument with its position, and so do more triplets than the matrix's offsets can
/// count.
template <class Matrix, class Scope, class Row, class Col, class Value, detail::ForViews<Scope> = 0>
Matrix from_coo(const Scope& s, std::int64_t rows, std::int64_t cols, const Row& row,
                const Col& col, const Value& value) {
  using namespace detail;
  static_assert(is_matrix_v<Matrix>, "teamprim: from_coo makes a KokkosSparse::CrsMatrix.");
  static_assert(std::is_same_v<Matrix, typename Owning<Matrix>::type>,
                "teamprim: the matrix that from_coo makes is neither const nor unmanaged.");
  using Result = NewCrs<Matrix>;
  const auto call = view_call(s, "sparse::from_coo");
  const auto row_of = call.input("row", row);
  const auto from = detail::pairs_of(call.input("col", col), call.input("value", value));
  const Index64 count = row_of.size();
  if (from.keys.size() != count || from.values.size() != count) {
    call.refuse("row, col and value have the lengths ", count, ", ", from.keys.size(), " and ",
                from.values.size(), "; they must be equal.");
  }
  const auto most = KeyTraits<typename Result::Offset>::greatest();
  if (detail::number_less(most, count))
    call.refuse(count, " entries are more than the ", most,
                " that the offset type holds; use a wider one.");
  require_dimension<typename Result::Ordinal>(call, "rows", rows);
  require_dimension<typename Result::Ordinal>(call, "columns", cols);
  require_rows(call, rows);
  require_below(call, "row", row_of, rows);
  require_below(call, "col", from.keys, cols);
  require_fit<typename Result::Value>(call, "value", from.values);

  Result result;
  constexpr int triplet_bytes = size_v<ItemOf<decltype(row_of)>> + Result::entry_bytes;
  call.launch([&](auto& runner) {
    const auto offsets = result.offsets(runner, rows);
    const auto entries = result.spare_entries(runner, count);
    runner.briefly([&] {
      distribute_view(runner, row_of, offsets, from, entries,
                      count * (spare_tenths * triplet_bytes - 10 * Result::entry_bytes) / 10);
    });
    sort_and_merge(runner, offsets, entries, result);
  });
  return result.finish(cols);
}

}  // namespace teamprim::sparse
