// Between triplets and Kokkos Kernels' types.

#pragma once

#include "support/spaces.hpp"

#include <stdexcept>
#include <string>
#include <teamprim/sparse.hpp>

#include "sparse/triplets.hpp"

namespace sparse_test {

// The simulator works on the host's matrices.
template <class Exec>
using DeviceOf = typename std::conditional_t<support::is_device<Exec>,
                                             Kokkos::DefaultExecutionSpace, Exec>::device_type;

template <class Exec, class Value = double, class Ordinal = int, class Offset = int>
using MatrixOn = KokkosSparse::CrsMatrix<Value, Ordinal, DeviceOf<Exec>, void, Offset>;

template <class Value>
Value value_as(const std::complex<double>& value) {
  if constexpr (std::is_floating_point_v<Value>) {
    return static_cast<Value>(value.real());
  } else {
    return {value.real(), value.imag()};
  }
}

template <class Value>
std::complex<double> value_from(const Value& value) {
  if constexpr (std::is_floating_point_v<Value>) {
    return value;
  } else {
    return {value.real(), value.imag()};
  }
}

template <class Value>
Triplets rounded_to(Triplets a) {
  for (Triplet& t : a.list) t.value = value_from(value_as<Value>(t.value));
  return a;
}

template <class View, class F>
View view_of(std::size_t count, const F& item) {
  const View view("test", count);
  const auto on_host = Kokkos::create_mirror_view(view);
  for (std::size_t i = 0; i < count; ++i)
    on_host(i) = static_cast<typename View::value_type>(item(i));
  Kokkos::deep_copy(view, on_host);
  return view;
}

template <class Matrix>
struct Coo {
  using Indices = typename Matrix::index_type;
  using Values = typename Matrix::values_type;

  explicit Coo(const Triplets& a)
      : row(view_of<Indices>(a.list.size(), [&](std::size_t i) { return a.list[i].row; })),
        col(view_of<Indices>(a.list.size(), [&](std::size_t i) { return a.list[i].col; })),
        value(view_of<Values>(a.list.size(), [&](std::size_t i) {
          return value_as<typename Matrix::value_type>(a.list[i].value);
        })) {}

  Indices row, col;
  Values value;
};

// The triplets are ordered by row.
template <class Matrix>
Matrix matrix_of(const Triplets& a) {
  const auto offsets =
      view_of<typename Matrix::row_map_type::non_const_type>(a.rows + 1, [&](std::int64_t row) {
        return std::partition_point(a.list.begin(), a.list.end(),
                                    [&](const Triplet& t) { return t.row < row; }) -
               a.list.begin();
      });
  const Coo<Matrix> coo(a);
  return Matrix("test", static_cast<typename Matrix::ordinal_type>(a.cols), coo.value,
                typename Matrix::staticcrsgraph_type(coo.col, offsets));
}

template <class View>
auto on_host(const View& view) {
  Kokkos::fence();
  const Kokkos::View<typename View::non_const_value_type*, Kokkos::HostSpace> copy("copy",
                                                                                   view.extent(0));
  Kokkos::deep_copy(copy, view);
  return copy;
}

template <class Graph>
Triplets pattern_of(const Graph& graph, std::int64_t cols) {
  const auto offsets = on_host(graph.row_map);
  const auto columns = on_host(graph.entries);
  Triplets a{static_cast<std::int64_t>(graph.numRows()), cols};
  EXPECT_EQ(offsets(0), 0U);
  EXPECT_EQ(static_cast<std::size_t>(offsets(a.rows)), columns.size());
  for (std::int64_t row = 0; row < a.rows; ++row) {
    for (auto i = offsets(row); i < offsets(row + 1); ++i) a.list.push_back({row, columns(i), {}});
  }
  return a;
}

template <class Matrix>
Triplets triplets_of(const Matrix& matrix) {
  Triplets a = pattern_of(matrix.graph, matrix.numCols());
  const auto values = on_host(matrix.values);
  EXPECT_EQ(values.size(), a.list.size());
  for (std::size_t i = 0; i < a.list.size(); ++i) a.list[i].value = value_from(values(i));
  return a;
}

inline testing::AssertionResult same(const Triplets& actual, const Triplets& expected) {
  const auto [is, should] = std::mismatch(actual.list.begin(), actual.list.end(),
                                          expected.list.begin(), expected.list.end());
  const bool whole = is == actual.list.end() && should == expected.list.end();
  if (whole && actual.rows == expected.rows && actual.cols == expected.cols)
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << actual.rows << " x " << actual.cols << " with " << actual.list.size()
         << " entries, expected " << expected.rows << " x " << expected.cols << " with "
         << expected.list.size() << "; equal up to " << is - actual.list.begin();
}

template <class Call>
std::string refusal_of(const Call& call) {
  try {
    call();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "no refusal";
}

}  // namespace sparse_test
