#!/usr/bin/env bash
# nvcc compiles the CUDA back end for an H100, with warnings as errors; nothing is linked or run.
# Arguments replace the folders or files to compile: `cuda.sh unit_tests/tile`.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

(($#)) || set -- unit_tests/instantiate examples/md/{system,simulation}.cpp \
  examples/{row_filter,nearest_neighbors,breadth_first}
provide_cuda 90 whole
compile_with_nvcc cuda compiled "$@"
