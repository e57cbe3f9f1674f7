#!/usr/bin/env bash
# Intel's compiler compiles the GPU back end for SYCL, with warnings as errors; nothing is linked or run.
# Arguments replace the folders or files to compile. The compiler comes from conda-forge, through micromamba.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

install_dpcpp() {
  have micromamba || die "this step needs micromamba on PATH, to install Intel's compiler from conda-forge."
  say "Downloading Intel's DPC++ compiler and oneDPL"
  quietly micromamba create --yes --prefix "$1/env" --channel conda-forge dpcpp_impl_linux-64=2025.3.2
  quietly python3 -m pip install --only-binary=:all: --no-deps --prefix "$1/onedpl" onedpl-devel==2022.14.0
}

make_sycl_kokkos() { make_gpu_kokkos "$1" SYCL; }

(($#)) || set -- unit_tests/instantiate examples/md/{system,simulation}.cpp \
  perf_tests/gpu/{onedpl,vendor}/ perf_tests/gpu/device.cpp
provide_kokkos5
once "$ci_root/dpcpp-2025.3" install_dpcpp
once "$ci_root/kokkos-sycl" make_sycl_kokkos
export CXX=$ci_root/dpcpp-2025.3/env/bin/icpx
# Its default configuration points at conda's system headers, which are not installed. It has no omp.h, so takes Clang's.
headers="--no-default-config -idirafter $(clang++-22 -print-resource-dir)/include"
# Its pass for the device ignores the host's constructors, and so takes each benchmark's Registration for unused.
excuses="$clang_excuse -Wno-unused-const-variable"
configure_gpu_step sycl SYCL "$ci_root/kokkos-sycl" -DCMAKE_CXX_FLAGS="$headers $warnings $excuses" \
  -Dkokkos_options='-fsycl;-fsycl-unnamed-lambda;-fiopenmp;-O0' -DoneDPL_ROOT="$ci_root/dpcpp-2025.3/onedpl"
compile_for_gpu "$@"
