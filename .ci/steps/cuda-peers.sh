#!/usr/bin/env bash
# nvcc compiles all of the GPU benchmarks that `cuda-benchmarks` does not: the peers, the cases and the harness.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

provide_cuda 90 whole
compile_with_nvcc cuda perf_tests/gpu/{cub,kokkos,vendor}/ perf_tests/gpu/*.cpp perf_tests/harness/ \
  perf_tests/md/{cases,stock}.cpp perf_tests/sweep/cases.cpp
