#!/usr/bin/env bash
# clang-tidy on the CUDA back end as the device sees it. Arguments replace the folders or files to check.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

(($#)) || set -- unit_tests/instantiate examples/md/{memory.cpp,ranks/resources.cpp}
provide_cuda 90 whole
configure_cuda_step tidy-cuda
sed -i 's/ --fmad=false//' "$step_build/compile_commands.json" # only nvcc knows it
# Clang recognises a CUDA installation by these folders.
mkdir -p -- "$cuda_root/nvvm/libdevice" "$cuda_root/lib64"
compiled_files "$@" | run_tidy --extra-arg-before=-xcuda --extra-arg={--cuda-device-only,--cuda-gpu-arch=sm_90} \
  --extra-arg={--cuda-path="$cuda_root",-isystem"$cuda_root/include/cccl",-fopenmp,-Wno-unknown-cuda-version}
