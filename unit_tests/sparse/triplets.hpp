// Matrices as plain lists of triplets, and what each call should make of them.

#pragma once

#include <algorithm>
#include <complex>
#include <cstdint>
#include <ostream>
#include <tuple>
#include <vector>

#include "support/random.hpp"

namespace sparse_test {

struct Triplet {
  std::int64_t row, col;
  std::complex<double> value;

  bool operator==(const Triplet& other) const {
    return row == other.row && col == other.col && value == other.value;
  }
  friend std::ostream& operator<<(std::ostream& out, const Triplet& t) {
    return out << t.row << ',' << t.col << t.value;
  }
};

struct Triplets {
  std::int64_t rows = 0;
  std::int64_t cols = 0;
  std::vector<Triplet> list = {};
};

inline Triplets by_row(Triplets a) {
  std::stable_sort(a.list.begin(), a.list.end(),
                   [](const Triplet& x, const Triplet& y) { return x.row < y.row; });
  return a;
}

inline Triplets sorted(Triplets a) {
  std::stable_sort(a.list.begin(), a.list.end(), [](const Triplet& x, const Triplet& y) {
    return std::tie(x.row, x.col) < std::tie(y.row, y.col);
  });
  return a;
}

inline Triplets transposed(Triplets a) {
  std::swap(a.rows, a.cols);
  for (Triplet& t : a.list) std::swap(t.row, t.col);
  return sorted(a);
}

// Sums round to the precision of Real after every step.
template <class Real>
Triplets merged(const Triplets& a) {
  Triplets result{a.rows, a.cols};
  for (const Triplet& t : sorted(a).list) {
    if (result.list.empty() || result.list.back().row != t.row || result.list.back().col != t.col) {
      result.list.push_back(t);
    } else {
      result.list.back().value =
          std::complex<Real>(result.list.back().value) + std::complex<Real>(t.value);
    }
  }
  return result;
}

// In any order. The values differ in size, so their sums show the order of addition.
inline Triplets random_triplets(int rows, int cols, int count, int in_one_row = 0) {
  support::Random random(static_cast<std::uint64_t>(rows) * 1000003 + cols + count);
  Triplets a{rows, cols};
  for (int i = 0; i < count; ++i) {
    const int row = random.below(count) < in_one_row ? rows / 2 : random.below(rows);
    a.list.push_back({row, random.below(cols), {random.item<double>(), random.item<double>()}});
  }
  return a;
}

// Empty ones, empty rows, wide and tall ones, one place only, and one huge row.
inline std::vector<Triplets> shapes() {
  return {{0, 0},
          {0, 5},
          {4, 0},
          {3, 3},
          random_triplets(1, 1, 1),
          random_triplets(1, 1, 9000),
          random_triplets(1, 2, 13000),
          random_triplets(7, 5, 16),
          random_triplets(500, 3, 90),
          random_triplets(3, 70000, 333),
          random_triplets(300, 40, 8200),
          random_triplets(90, 9000, 21000, 19000)};
}

}  // namespace sparse_test
