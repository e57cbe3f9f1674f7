#!/usr/bin/env bash
# The tests on Debian unstable's Kokkos (C++20, OpenMP without Serial), with warnings as errors.
# The benchmarks are built, and a small sample of the grid is held against its peers.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

# Clang needs a third of GCC's time. Its OpenMP library also serves the calls that Kokkos's own code makes to GCC's.
export CXX=clang++-22
provide_kokkos5
link_flags=$(kokkos5_link_flags)
# The simulator hardly uses Kokkos, and other steps run it.
configure_step kokkos5 -DKokkos_ROOT="$kokkos5_prefix" \
  -DCMAKE_CXX_FLAGS="$warnings $clang_excuse -O0 -DTEAMPRIM_TEST_HOST_ONLY" \
  -DCMAKE_EXE_LINKER_FLAGS="$link_flags" -Dteamprim_ENABLE_BENCHMARKS=ON -DCMAKE_REQUIRE_FIND_PACKAGE_hwy=ON
# The packaging tests would need that runtime too. The `tests` step checks the compile errors and the scripts.
build_and_test --label-exclude 'package|compile_errors|scripts|long'
OMP_NUM_THREADS=2 OMP_PROC_BIND=false OMP_WAIT_POLICY=passive \
  "$step_build/perf_tests/grid/teamprim_grid" --jobs 1 --longest 20000 --worst 0 | tail -n 1
