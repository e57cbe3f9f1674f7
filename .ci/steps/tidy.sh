#!/usr/bin/env bash
# clang-tidy on all code as a host build sees it. Arguments narrow that to some folders or files.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

(($#)) || set -- unit_tests examples perf_tests
provide_kokkos
provide_kokkos_kernels
configure_step tidy -DKokkos_DIR="$kokkos_dir" -DKokkosKernels_DIR="$kernels_dir" -Dteamprim_ENABLE_BENCHMARKS=ON \
  -Dteamprim_ENABLE_MPI=ON -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DCMAKE_REQUIRE_FIND_PACKAGE_{KokkosKernels,hwy}=ON
# `tidy-cuda` checks unit_tests/instantiate.
compiled_files "$@" | grep -v 'instantiate[./]' | run_tidy --extra-arg=-fopenmp
