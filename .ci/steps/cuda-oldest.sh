#!/usr/bin/env bash
# nvcc compiles the CUDA back end with -rdc=true and --use_fast_math, for the oldest architecture that it and Kokkos
# know. Arguments replace the folders or files to compile.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

(($#)) || set -- unit_tests/instantiate
provide_cuda oldest rdc
compile_with_nvcc cuda-oldest alone "$@"
