#!/usr/bin/env bash
# nvcc checks the tests that launch every kernel, and those of slips and of Kokkos's idioms.
# Arguments replace the folders or files to compile.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

(($#)) || set -- unit_tests/{kernels,slips,idioms}
provide_cuda 90 whole
compile_with_nvcc cuda-front-end checked "$@"
