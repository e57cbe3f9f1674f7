#!/usr/bin/env bash
# The tests of floats under GCC's -Ofast and Clang's -ffast-math, on Kokkos 3.4.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

# check NAME COMPILER FLAGS: CMake gives the flags to the linker too, and the build type adds none.
check() {
  local commands
  export CXX=$2
  provide_kokkos
  configure_step "$1" -DKokkos_DIR="$kokkos_dir" -DCMAKE_CXX_FLAGS="$warnings $3"
  commands=$(ninja -C "$step_build" -t commands teamprim_test_floats)
  ! grep -e ' -Ofast .*-O[0-3sg] ' <<<"$commands" || die "a later -O undoes -Ofast."
  cmake --build "$step_build" --target teamprim_test_floats
  nm "$step_build/unit_tests/floats/teamprim_test_floats" | grep -w set_fast_math >/dev/null ||
    die "$2 linked the tests without the start-up code that flushes subnormal numbers to zero."
  ctest --test-dir "$step_build" --output-on-failure --no-tests=error --no-label-summary --label-regex '^floats$'
}

check fast-math-gcc g++ -Ofast
check fast-math-clang clang++-22 "-O2 -ffast-math $clang_excuse"
