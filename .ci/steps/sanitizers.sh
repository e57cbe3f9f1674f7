#!/usr/bin/env bash
# The tests on Kokkos 3.4 under the address and undefined-behaviour sanitizers. Any finding fails its test.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

provide_kokkos
# Without the compile commands, the view tests build as a few joined files.
configure_step sanitizers -DCMAKE_EXPORT_COMPILE_COMMANDS=OFF \
  -DKokkos_DIR="$kokkos_dir" \
  -DCMAKE_CXX_FLAGS="$warnings -O0 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
# Tests of failed allocations need the allocator to fail, not to end the program.
export ASAN_OPTIONS=allocator_may_return_null=1 UBSAN_OPTIONS=print_stacktrace=1
build_and_test
