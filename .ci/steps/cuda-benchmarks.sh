#!/usr/bin/env bash
# nvcc compiles teamprim's side of the GPU benchmarks.
# Arguments replace the folders or files to compile.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

(($#)) || set -- perf_tests/gpu/teamprim/ perf_tests/{md,sweep}/teamprim.cpp
provide_cuda 90 whole
compile_with_nvcc cuda "$@"
