// Takes the place of this folder's other files in a build without Kokkos Kernels.

#include <stdexcept>

#include "harness/applications.hpp"

void perf::append_sparse_cases(std::vector<Case>& /*cases*/,
                               const std::vector<std::string>& matrix_files) {
  if (!matrix_files.empty())
    throw std::runtime_error(matrix_files.front() + ": this build has no Kokkos Kernels");
}
