#!/usr/bin/env bash
# Clang compiles the GPU back end for one AMD GPU of each wave width, with warnings as errors; nothing is linked or run.
# A kernel that spills vector registers fails the step. Arguments replace the targets: `hip.sh gfx90a`.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

unpack_rocm() {
  say "Downloading HIP's headers, its device libraries and rocPRIM from Debian unstable"
  debian_unpack unstable "$1" libamdhip64-dev librocprim-dev '?name(^rocm-device-libs-[0-9]+$)' ||
    die "could not download HIP from Debian unstable."
}

# make_hip_kokkos TARGET FOLDER
make_hip_kokkos() {
  make_gpu_kokkos "$2" HIP "KOKKOS_ARCH_AMD_${1^^}"
  sed -i "s|^/\* #undef KOKKOS_ARCH_AMD_GPU \*/|#define KOKKOS_ARCH_AMD_GPU \"$1\"|" "$2/include/KokkosCore_config.h"
}

# report_registers TARGET: sums up the compiler's remarks on standard input.
report_registers() {
  awk -v target="$1" '
    / remark: Function Name:/ { name = $(NF - 1); ++kernels }
    / remark: +VGPRs:/ && $(NF - 1) > most { most = $(NF - 1) }
    / remark: +VGPRs Spill:/ && $(NF - 1) > 0 { ++spilling; print name, "spills", $(NF - 1), "vector registers" }
    END {
      printf "%s: %d kernels, at most %d vector registers, %d kernels spill\n", target, kernels, most, spilling
      exit kernels == 0 || spilling > 0
    }' | c++filt
}

# check_target TARGET [all]: the library's device code. With `all`, also the host's, the demo and the rocPRIM peers.
check_target() {
  local bitcode sources=(unit_tests/instantiate) width=32 log=$ci_root/hip-$1.log
  [[ $1 != gfx9* ]] || width=64
  bitcode=$(find "$rocm" -name ockl.bc -printf '%h\n' | sort -V | tail -n 1)
  once "$ci_root/kokkos-$1" make_hip_kokkos "$1"
  # HIP's headers want a macro that Clang 22 no longer defines. Registers are only telling under the optimiser.
  local options=(-xhip "--offload-arch=$1" "--rocm-path=$rocm" "--rocm-device-lib-path=$bitcode" -fopenmp
    "-D__AMDGCN_WAVEFRONT_SIZE=$width" "SHELL:-Xarch_device -O3" -Rpass-analysis=kernel-resource-usage)
  if (($# > 1)); then
    sources+=(examples/md/{system,simulation}.cpp)
  else
    options+=(--offload-device-only -Wno-unused-command-line-argument) # it writes no list of dependencies
  fi
  configure_gpu_step "hip-$1" HIP "$ci_root/kokkos-$1" -Dkokkos_options="$(printf '%s;' "${options[@]}")" \
    -DCMAKE_CXX_FLAGS="$warnings $clang_excuse -isystem $rocm/include" -DrocPRIM_ROOT="$rocm"
  # The figures are remarks of the compiler, so it has to run.
  quietly ninja -C "$step_build" -t clean
  compile_for_gpu "${sources[@]}" >"$log" ||
    { grep -v -e ' remark: ' "$log" >&2 && exit 1; }
  report_registers "$1" <"$log"
  (($# < 2)) || quietly compile_for_gpu perf_tests/gpu/{rocprim,vendor}/ perf_tests/gpu/device.cpp
}

(($#)) || set -- gfx942 gfx1100
export CXX=clang++-22
provide_kokkos5
once "$ci_root/rocm" unpack_rocm
rocm=$ci_root/rocm/usr
check_target "$1" all
for target in "${@:2}"; do check_target "$target"; done
