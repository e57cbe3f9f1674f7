#include "sparse/matrices.hpp"

#include "support/buffer.hpp"
#include "support/stops.hpp"
#include "support/tools.hpp"

namespace sparse_test {
namespace {

TEAMPRIM_TEST_SUITE(SparseLimits, support::Backends);

TYPED_TEST(SparseLimits, NameTheFirstIndexOutOfRange) {
  using Matrix = MatrixOn<TypeParam>;
  const auto assemble = [](const Triplets& a) {
    const Coo<Matrix> coo(a);
    return refusal_of([&] {
      tp::sparse::from_coo<Matrix>(TypeParam(), a.rows, a.cols, coo.row, coo.col, coo.value);
    });
  };
  Triplets a = random_triplets(50, 60, 9000);
  a.list[8999].col = a.list[8500].col = 60;
  EXPECT_EQ(assemble(a), "teamprim::sparse::from_coo: col(8500) = 60 is outside [0, 60).");
  a.list[17].row = -1;
  EXPECT_EQ(assemble(a), "teamprim::sparse::from_coo: row(17) = -1 is outside [0, 50).");
  EXPECT_EQ(
      assemble({-1, 2}),
      "teamprim::sparse::from_coo: -1 rows are not within the ordinal type's 0 to 2147483647.");
  EXPECT_NE(assemble({2, std::int64_t{1} << 31}).find("2147483648 columns are not within"),
            std::string::npos);

  const auto wide = matrix_of<Matrix>({2, 3, {{0, 1, {}}, {1, 3, {}}}});
  EXPECT_EQ(refusal_of([&] { tp::sparse::transpose(TypeParam(), wide); }),
            "teamprim::sparse::transpose: entries(1) = 3 is outside [0, 3).");
}

TYPED_TEST(SparseLimits, RefuseLengthsThatCannotWork) {
  using Matrix = MatrixOn<TypeParam>;
  const Coo<Matrix> coo(random_triplets(5, 5, 4));
  const Coo<Matrix> longer(random_triplets(5, 5, 6));
  EXPECT_EQ(refusal_of([&] {
              tp::sparse::from_coo<Matrix>(TypeParam(), 5, 5, coo.row, coo.col, longer.value);
            }),
            "teamprim::sparse::from_coo: row, col and value have the lengths 4, 4 and 6; they must "
            "be equal.");
  // These claim more memory than they have, and must not be read.
  const std::size_t many = std::size_t{1} << 31;
  const typename Matrix::index_type indices(coo.row.data(), many);
  const typename Matrix::values_type values(coo.value.data(), many);
  EXPECT_EQ(refusal_of(
                [&] { tp::sparse::from_coo<Matrix>(TypeParam(), 5, 5, indices, indices, values); }),
            "teamprim::sparse::from_coo: 2147483648 entries are more than the 2147483647 that the "
            "offset type holds; "
            "use a wider one.");
}

TYPED_TEST(SparseLimits, RefuseBadOffsetsAndIgnoreEntriesAfterTheLastRow) {
  using Matrix = MatrixOn<TypeParam>;
  auto a = matrix_of<Matrix>({3, 4, {{0, 3, 1.0}, {0, 1, 2.0}, {1, 1, 3.0}, {2, 0, 4.0}}});
  const auto set_offsets = [&](const std::vector<int>& offsets) {
    a.graph.row_map = view_of<typename Matrix::row_map_type::non_const_type>(
        4, [&](std::size_t i) { return offsets[i]; });
  };
  for (const auto& [offsets, text] : {std::pair{std::vector{1, 2, 3, 4}, "row_map(0) = 1, but"},
                                      std::pair{std::vector{0, 3, 2, 4}, "row_map(2) = 2, but"},
                                      std::pair{std::vector{0, 2, 3, 5}, "row_map(3) = 5, but"}}) {
    set_offsets(offsets);
    EXPECT_NE(refusal_of([&] { tp::sparse::merge_duplicates(TypeParam(), a); }).find(text),
              std::string::npos)
        << text;
    EXPECT_NE(refusal_of([&] { tp::sparse::transpose(TypeParam(), a); }).find(text),
              std::string::npos)
        << text;
  }
  set_offsets({0, 2, 3, 3});
  EXPECT_TRUE(same(triplets_of(tp::sparse::merge_duplicates(TypeParam(), a)),
                   {3, 4, {{0, 1, 2.0}, {0, 3, 1.0}, {1, 1, 3.0}}}));
}

TEAMPRIM_TEST_SUITE(SparseDeathTest, support::Backends);

TYPED_TEST(SparseDeathTest, SortRowsStopsAtOffsetsThatCountFromOne) {
  using Matrix = MatrixOn<TypeParam>;
  auto a = matrix_of<Matrix>({2, 4, {{0, 3, 1.0}, {0, 1, 2.0}, {1, 1, 3.0}}});
  a.graph.row_map = view_of<typename Matrix::row_map_type::non_const_type>(
      3, [](std::size_t i) { return static_cast<int>(i) + 2; });
  EXPECT_STOPS("sparse::sort_rows: row_map.2. = 4 lies outside the input",
               tp::sparse::sort_rows(TypeParam(), a));
}

TYPED_TEST(SparseLimits, RefuseIntegerValuesThatDoNotFit) {
  using Matrix =
      KokkosSparse::CrsMatrix<int, int, typename MatrixOn<TypeParam>::device_type, void, int>;
  const support::Buffer<TypeParam, std::int64_t> values(std::vector<std::int64_t>{1, 3000000000});
  EXPECT_THROWS(
      std::overflow_error, "sparse::from_coo: the integer 3000000000 in `value` does not fit",
      tp::sparse::from_coo<Matrix>(TypeParam(), 2, 2, tp::iota(2), tp::iota(2), values.view()));
}

TYPED_TEST(SparseLimits, KeepTemporariesWithinTheirBounds) {
  using Matrix = MatrixOn<TypeParam>;
  constexpr int count = 150000;
  const Triplets given = random_triplets(count / 27, count / 27, count);
  const Coo<Matrix> coo(given);
  const auto a = matrix_of<Matrix>(by_row(given));
  const auto bytes_per_entry = [](const auto& call) {
    const tp::Workspace<TypeParam> workspace{TypeParam()};
    const support::Listener heard(support::Listener::For::fences);
    call(workspace);
    for (const std::string& label : heard.allocations) {
      EXPECT_TRUE(label.rfind("teamprim::", 0) == 0 || label.rfind("Kokkos::", 0) == 0) << label;
    }
    return static_cast<double>(workspace.bytes()) / count;
  };
  EXPECT_LT(bytes_per_entry([&](auto& s) {
              tp::sparse::from_coo<Matrix>(s, given.rows, given.cols, coo.row, coo.col, coo.value);
            }),
            2.5 * 16);
  EXPECT_LT(bytes_per_entry([&](auto& s) { tp::sparse::transpose(s, a); }), 2.5 * 12);
  EXPECT_LT(bytes_per_entry([&](auto& s) { tp::sparse::transpose(s, a.graph); }), 2.5 * 4);
  EXPECT_LT(bytes_per_entry([&](auto& s) { tp::sparse::merge_duplicates(s, a); }), 2.5 * 12);
  EXPECT_LT(bytes_per_entry([&](auto& s) { tp::sparse::merge_duplicates(s, a.graph); }), 2.5 * 4);
  EXPECT_LT(bytes_per_entry([&](auto& s) { tp::sparse::sort_rows(s, a); }), 1.2 * 12);
}

}  // namespace
}  // namespace sparse_test
