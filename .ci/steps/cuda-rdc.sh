#!/usr/bin/env bash
# nvcc compiles the calls inside kernels with -rdc=true and --use_fast_math for an H100. With 2048 threads on a
# multiprocessor, launch bounds can leave a called function fewer registers than on the oldest or the newest GPU.
# Arguments replace the folders or files to compile.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

(($#)) || set -- unit_tests/instantiate/{team,tile}.cpp
provide_cuda 90 rdc
compile_with_nvcc cuda-rdc optimised "$@"
