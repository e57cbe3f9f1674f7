#!/usr/bin/env bash
# Builds the tests, with all set-up, and runs them. Options go to ctest. See docs/building.md.
set -euo pipefail
# shellcheck source=scripts/lib/project.sh
source "$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")/lib/project.sh"

if [[ ${1:-} == -h || ${1:-} == --help ]]; then
  printf '%s\n' "Usage: $0 [options of ctest, such as -R REGEX]" \
    "Builds and runs teamprim's tests. Set Kokkos_ROOT, KokkosKernels_ROOT or GTest_ROOT to use your own installations."
  exit
fi

lock_build_root
provide_kokkos
provide_kokkos_kernels
provide_googletest
choose_mpi
python=$(command -v python3 || true)
configure_project -Dteamprim_ENABLE_EXAMPLES=ON -Dteamprim_ENABLE_TESTS=ON -Dteamprim_ENABLE_MPI="$mpi" \
  -Dteamprim_ENABLE_BENCHMARKS=OFF -DGTest_DIR="$gtest_dir" "${kernels_options[@]}" \
  ${python:+"-DPython3_EXECUTABLE=$python"}
say "Building the tests"
cmake --build "$project_build" >&2
say "Running the tests"
export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$CMAKE_BUILD_PARALLEL_LEVEL}
ctest --test-dir "$project_build" --output-on-failure --no-tests=error --no-label-summary "$@"
