# shellcheck shell=bash
# Enough of CUDA and of a CUDA Kokkos to compile, though not to link or run.

install_cuda() {
  say "Downloading nvcc 13.0 from PyPI"
  quietly python3 -m pip install --only-binary=:all: --target "$1" nvidia-cuda-nvcc==13.0.88 nvidia-cuda-crt==13.0.88 \
    nvidia-nvvm==13.0.88 nvidia-cuda-runtime==13.0.96 nvidia-cuda-cccl==13.0.85
}

# switch_on HEADER MACRO...
switch_on() {
  local header=$1 macro
  shift
  for macro in "$@"; do
    sed -i "s|^/\* #undef $macro \*/\$|#define $macro|" "$header"
    grep -qx "#define $macro" "$header" || die "$header has no switch $macro."
  done
}

# add_include HEADER FILE: inside the header's include guard.
add_include() { sed -i "s|^#endif|#include <$2>\n&|" "$1"; }

# Debian's headers, with their generated configuration changed to CUDA on an H100, OpenMP and Serial.
make_cuda_kokkos() {
  local include=$1/include backend
  cp -r -- "$kokkos5_prefix/include/kokkos" "$include"
  switch_on "$include/KokkosCore_config.h" KOKKOS_ENABLE_{CUDA,SERIAL} KOKKOS_ARCH_{HOPPER,HOPPER90}
  switch_on "$include/desul/atomics/Config.hpp" DESUL_ATOMICS_ENABLE_CUDA
  add_include "$include/KokkosCore_Config_SetupBackend.hpp" setup/Kokkos_Setup_Cuda.hpp
  for backend in SERIAL CUDA; do
    add_include "$include/KokkosCore_Config_FwdBackend.hpp" "fwd/Kokkos_Fwd_$backend.hpp"
    add_include "$include/KokkosCore_Config_DeclareBackend.hpp" "decl/Kokkos_Declare_$backend.hpp"
  done
}

# configure_cuda_step NAME CMAKE_OPTION...: configure_step with that Kokkos. Sets cuda_root.
configure_cuda_step() {
  provide_kokkos5
  once "$ci_root/kokkos-cuda" make_cuda_kokkos
  once "$ci_root/nvcc-13.0" install_cuda
  cuda_root=$ci_root/nvcc-13.0/nvidia/cu13
  configure_step "$@" -DKokkos_DIR="$source_root/.ci/kokkos-cuda" -Dkokkos_headers="$ci_root/kokkos-cuda/include" \
    -Dteamprim_ENABLE_BENCHMARKS=ON -DCMAKE_CXX_FLAGS=
}
