// Sorts, merges, transposes and assembles Kokkos Kernels' CrsMatrix and its graph, on an execution
// space instance or a workspace. This is the only part of teamprim that needs Kokkos Kernels: link
// teamprim::sparse.
#pragma once

#include <KokkosSparse_CrsMatrix.hpp>

#include <teamprim/sparse/from_coo.hpp>
#include <teamprim/sparse/merge_duplicates.hpp>
#include <teamprim/sparse/sort_rows.hpp>
#include <teamprim/sparse/transpose.hpp>
#include <teamprim/teamprim.hpp>
