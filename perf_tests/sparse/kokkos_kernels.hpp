// Kokkos Kernels' own routines under one name, since they moved in 3.5 and 3.7. The unit tests use
// them too.

#pragma once

#include <KokkosSparse_CrsMatrix.hpp>

#if __has_include(<KokkosSparse_SortCrs.hpp>)
#include <KokkosSparse_IOUtils.hpp>
#include <KokkosSparse_SortCrs.hpp>
#include <KokkosSparse_Utils.hpp>
namespace kernels {
using KokkosSparse::sort_and_merge_matrix;
using KokkosSparse::sort_crs_matrix;
using KokkosSparse::Impl::read_kokkos_crst_matrix;
using KokkosSparse::Impl::transpose_matrix;
}  // namespace kernels
#else
#include <KokkosKernels_IOUtils.hpp>
#include <KokkosKernels_SparseUtils.hpp>
#if __has_include(<KokkosKernels_Sorting.hpp>)
#include <KokkosKernels_Sorting.hpp>
#endif
namespace kernels {
using namespace KokkosKernels;
using namespace KokkosKernels::Impl;
}  // namespace kernels
#endif

namespace kernels {

template <class Matrix>
Matrix transpose_and_sort(const Matrix& a) {
  Matrix transposed = kernels::transpose_matrix(a);
  kernels::sort_crs_matrix(transposed);
  return transposed;
}

}  // namespace kernels
