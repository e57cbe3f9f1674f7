#!/usr/bin/env bash
# The tests on Kokkos 3.4 under the address and undefined-behaviour sanitizers. Any finding fails its test.
# Clang instruments them in less than half of GCC's time. The simulator takes the shapes of a T4, the smallest.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

export CXX=clang++-22
provide_kokkos
provide_kokkos_kernels
# The check for use after return would put every unoptimised frame on the heap, and double the time.
configure_step sanitizers -DKokkos_DIR="$kokkos_dir" \
  -DKokkosKernels_DIR="$kernels_dir" -DCMAKE_REQUIRE_FIND_PACKAGE_KokkosKernels=ON \
  -DCMAKE_CXX_FLAGS="$warnings $clang_excuse -O0 -gline-tables-only -DTEAMPRIM_DETAIL_SIMULATED_GPU=t4 \
    -DTEAMPRIM_TEST_ONE_HOST_SPACE -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
    -fsanitize-address-use-after-return=never"
# Tests of failed allocations need the allocator to fail, not to end the program.
export ASAN_OPTIONS=allocator_may_return_null=1 UBSAN_OPTIONS=print_stacktrace=1
# Left to the `tests` step: Serial, the reruns on one thread, and larger inputs to paths that run here anyway.
build_and_test --label-exclude 'package|compile_errors|scripts|long' \
  --exclude-regex 'LargeInputs|FallOnlyOnce|MatchesLammps|MatchesTheBenchmarkLattice'
