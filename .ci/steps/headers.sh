#!/usr/bin/env bash
# Every public header compiles alone.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

provide_kokkos
provide_kokkos_kernels
read -ra flags <<<"$warnings"
{
  printf '%s\n' teamprim/{teamprim,sparse,bin_sort}.hpp
  grep -hoP '^#include <\Kteamprim/[^>]*' src/teamprim/*.hpp
} | sort -u | xargs -P "$CMAKE_BUILD_PARALLEL_LEVEL" -I{} "$CXX" -std=c++17 -fopenmp -fsyntax-only "${flags[@]}" -Isrc \
  -isystem "$own_kokkos/include" -isystem "$own_kokkos-kernels/include" -include {} -xc++ /dev/null
