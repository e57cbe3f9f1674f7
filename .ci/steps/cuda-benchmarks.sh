#!/usr/bin/env bash
# nvcc checks the GPU benchmarks: teamprim's side, the peers, the cases and the harness.
# Arguments replace the folders or files to compile.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

(($#)) || set -- perf_tests/{gpu,grid,harness}/
provide_cuda 90 whole
compile_with_nvcc cuda-front-end checked "$@"
