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
if have mpicxx && have mpiexec; then
  mpi=ON
else
  mpi=OFF
  say "Leaving out the tests on several ranks: there is no mpicxx or no mpiexec on PATH"
fi
python=$(command -v python3 || true)
"${python:-false}" -c 'import matplotlib' 2>/dev/null ||
  say "Leaving out the test of the benchmarks' plots: there is no python3 with matplotlib on PATH"
configure_project -Dteamprim_ENABLE_EXAMPLES=ON -Dteamprim_ENABLE_TESTS=ON -Dteamprim_ENABLE_MPI=$mpi \
  -DGTest_DIR="$gtest_dir" -DKokkosKernels_DIR="$kernels_dir" ${python:+"-DPython3_EXECUTABLE=$python"}
say "Building the tests"
cmake --build "$project_build" >&2
say "Running the tests"
export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$CMAKE_BUILD_PARALLEL_LEVEL}
ctest --test-dir "$project_build" --output-on-failure --no-tests=error --no-label-summary "$@"
