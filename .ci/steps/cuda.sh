#!/usr/bin/env bash
# nvcc compiles the CUDA back end, with warnings as errors; nothing is linked or run.
# Arguments replace the folders to compile: `cuda.sh perf_tests unit_tests/tile`.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

(($#)) || set -- unit_tests/instantiate examples/md/system.cpp examples/row_filter
configure_cuda_step cuda
configure_step cuda -DCMAKE_CXX_COMPILER_LAUNCHER="bash;$source_root/.ci/lib/nvcc.sh;$cuda_root/bin/nvcc"

objects=()
for folder in "$@"; do
  mapfile -t files < <(compiled_files "$folder")
  ((${#files[@]})) || die "there is nothing to compile in $folder."
  # To Ninja, a source with a ^ means the object made from it.
  for file in "${files[@]}"; do objects+=("$source_root/$file^"); done
done
ninja -C "$step_build" -j "$CMAKE_BUILD_PARALLEL_LEVEL" -k 0 "${objects[@]}"
