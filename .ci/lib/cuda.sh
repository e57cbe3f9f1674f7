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

# architectures NVCC KOKKOS_HEADERS: a line such as "90 HOPPER" for each architecture that both know, oldest first.
architectures() {
  local codes
  codes=$("$1" --list-gpu-code | sed 's/^sm_//' | paste -sd'|')
  grep -oP "KOKKOS_ARCH_\K[A-Z]+($codes)\b" "$2/impl/Kokkos_NvidiaGpuArchitectures.hpp" |
    sed -E 's/([A-Z]+)(.*)/\2 \1/' | sort -nu || die "$1 and the Kokkos in $2 have no architecture in common."
}

# make_cuda_kokkos NUMBER FAMILY rdc|whole FOLDER: Debian's headers, with their generated configuration changed to CUDA
# on that architecture, OpenMP and Serial.
make_cuda_kokkos() {
  local include=$4/include backend
  local config=$include/KokkosCore_config.h atomics=$include/desul/atomics/Config.hpp
  cp -r -- "$kokkos5_prefix/include/kokkos" "$include"
  switch_on "$config" KOKKOS_ENABLE_{CUDA,SERIAL} "KOKKOS_ARCH_$2$1"
  # A family of one member has no switch of its own.
  if grep -qw "KOKKOS_ARCH_$2" "$config"; then switch_on "$config" "KOKKOS_ARCH_$2"; fi
  switch_on "$atomics" DESUL_ATOMICS_ENABLE_CUDA
  if [[ $3 == rdc ]]; then
    switch_on "$config" KOKKOS_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE
    switch_on "$atomics" DESUL_ATOMICS_ENABLE_CUDA_SEPARABLE_COMPILATION
  fi
  add_include "$include/KokkosCore_Config_SetupBackend.hpp" setup/Kokkos_Setup_Cuda.hpp
  for backend in SERIAL CUDA; do
    add_include "$include/KokkosCore_Config_FwdBackend.hpp" "fwd/Kokkos_Fwd_$backend.hpp"
    add_include "$include/KokkosCore_Config_DeclareBackend.hpp" "decl/Kokkos_Declare_$backend.hpp"
  done
}

# provide_cuda oldest|newest|NUMBER rdc|whole: sets cuda_root, cuda_architecture, cuda_linkage and cuda_kokkos.
provide_cuda() {
  local known line family
  provide_kokkos5
  once "$ci_root/nvcc-13.0" install_cuda
  cuda_root=$ci_root/nvcc-13.0/nvidia/cu13
  known=$(architectures "$cuda_root/bin/nvcc" "$kokkos5_prefix/include/kokkos")
  case $1 in
    oldest) line=$(head -n 1 <<<"$known") ;;
    newest) line=$(tail -n 1 <<<"$known") ;;
    *) line=$(grep "^$1 " <<<"$known") || die "nvcc or Kokkos does not know sm_$1." ;;
  esac
  read -r cuda_architecture family <<<"$line"
  cuda_linkage=$2
  cuda_kokkos=$ci_root/kokkos-sm_$cuda_architecture-$cuda_linkage
  once "$cuda_kokkos" make_cuda_kokkos "$cuda_architecture" "$family" "$cuda_linkage"
}

# configure_cuda_step NAME CMAKE_OPTION...: after provide_cuda, configure_step with its Kokkos.
configure_cuda_step() {
  configure_step "$@" -DKokkos_DIR="$source_root/.ci/kokkos-cuda" -Dkokkos_headers="$cuda_kokkos/include" \
    -Dteamprim_ENABLE_BENCHMARKS=ON -DCMAKE_CXX_FLAGS=
}

# compile_with_nvcc NAME FOLDER...: after provide_cuda, compiles the sources below the folders, with warnings as errors.
compile_with_nvcc() {
  local files objects
  # -Wpedantic is left out, because it objects to the line markers in the code that nvcc generates.
  local nvcc=("$cuda_root/bin/nvcc" -x cu "-arch=sm_$cuda_architecture" --extended-lambda -Wext-lambda-captures-this
    -Werror all-warnings -forward-unknown-to-host-compiler -Xcompiler '-fopenmp,-Wall,-Wextra,-Wshadow,-Werror')
  if [[ $cuda_linkage == rdc ]]; then
    # ptxas holds the registers of a called function against each kernel's launch bounds, with no device link. Under
    # --Ofast-compile=max it lets too many pass.
    nvcc+=(-rdc=true --use_fast_math)
  else
    nvcc+=(--Ofast-compile=max)
  fi
  # As a launcher, nvcc gets the host's compiler as its next argument.
  configure_cuda_step "$1" -DCMAKE_CXX_COMPILER_LAUNCHER="$(printf '%s;' "${nvcc[@]}")-ccbin"
  files=$(compiled_files "${@:2}")
  mapfile -t files <<<"$files"
  # Both benchmark programs compile some sources; the GPU's objects are meant.
  objects=$(ninja -C "$step_build" -t query "${files[@]/#/"$source_root"/}" |
    grep -oP '^ ++\K(?!perf_tests/host/).*\.o$')
  mapfile -t objects <<<"$objects"
  say "nvcc on ${#objects[@]} files for sm_$cuda_architecture"
  ninja -C "$step_build" -j "$CMAKE_BUILD_PARALLEL_LEVEL" -k 0 "${objects[@]}"
}
