// A sparse case's input and result, and what the sides do with them.

#pragma once

#include <KokkosSparse_CrsMatrix.hpp>
#include <memory>

#include "harness/space.hpp"

namespace perf {

using Matrix = KokkosSparse::CrsMatrix<double, int, Exec::device_type, void, int>;

struct Problem {
  Matrix given;                 // with unsorted rows
  Matrix::index_type row, col;  // for from_coo: its entries as triplets, in random order
  Matrix::values_type value;
  Matrix result;  // for sort_rows, `given` itself
};

enum class SparseCall { sort_rows, merge_duplicates, transpose, from_coo };

// Called once for a problem, outside the timing, to allocate what it keeps. What it returns is
// timed.
using SparseSetUp = std::function<std::function<void()>(Problem&)>;

void add_sparse(SparseCall call, const std::string& side, const std::string& variant,
                const SparseSetUp& set_up, int most_entries = 1 << 30);

// Square. Rows have the job's lengths and random columns; duplicates have equal whole values, so
// any order of summing them gives the same bits.
Matrix random_matrix(const Job& job);

// With each row shuffled.
Matrix read_matrix(const std::string& file);

void add_triplets(Problem& problem);

// Each entry's column, and then a hash of its row and value.
void write_digest(const Matrix& matrix, const Job& job);

}  // namespace perf
