#!/usr/bin/env bash
# The tests on Kokkos 5.2 (C++20, OpenMP without Serial), with warnings as errors. The benchmarks are built only.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

provide_kokkos5
link_flags=$(kokkos5_link_flags)
# Without the compile commands, the view tests build as a few joined files.
configure_step kokkos5 -DCMAKE_EXPORT_COMPILE_COMMANDS=OFF \
  -DKokkos_ROOT="$kokkos5_prefix" -DCMAKE_CXX_FLAGS="$warnings -O1" \
  -DCMAKE_EXE_LINKER_FLAGS="$link_flags" -Dteamprim_ENABLE_BENCHMARKS=ON
build_and_test
