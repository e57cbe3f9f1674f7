# shellcheck shell=bash
# nvcc, and a CUDA Kokkos to compile against.

install_cuda() {
  say "Downloading nvcc 13.0 from PyPI"
  quietly python3 -m pip install --only-binary=:all: --target "$1" nvidia-cuda-nvcc==13.0.88 nvidia-cuda-crt==13.0.88 \
    nvidia-nvvm==13.0.88 nvidia-cuda-runtime==13.0.96 nvidia-cuda-cccl==13.0.85
}

# architectures NVCC KOKKOS_HEADERS: a line such as "90 HOPPER" for each architecture that both know, oldest first.
architectures() {
  local codes
  codes=$("$1" --list-gpu-code | sed 's/^sm_//' | paste -sd'|')
  grep -oP "KOKKOS_ARCH_\K[A-Z]+($codes)\b" "$2/impl/Kokkos_NvidiaGpuArchitectures.hpp" |
    sed -E 's/([A-Z]+)(.*)/\2 \1/' | sort -nu || die "$1 and the Kokkos in $2 have no architecture in common."
}

# make_cuda_kokkos NUMBER FAMILY rdc|whole FOLDER
make_cuda_kokkos() {
  local config=$4/include/KokkosCore_config.h
  make_gpu_kokkos "$4" Cuda "KOKKOS_ARCH_$2$1"
  # A family of one member has no switch of its own.
  if grep -qw "KOKKOS_ARCH_$2" "$config"; then switch_on "$config" "KOKKOS_ARCH_$2"; fi
  if [[ $3 == rdc ]]; then
    switch_on "$config" KOKKOS_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE
    switch_on "$4/include/desul/atomics/Config.hpp" DESUL_ATOMICS_ENABLE_CUDA_SEPARABLE_COMPILATION
  fi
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
configure_cuda_step() { configure_gpu_step "$1" CUDA "$cuda_kokkos" -DCMAKE_CXX_FLAGS= "${@:2}"; }

# compile_with_nvcc NAME DEPTH FOLDER...: after provide_cuda, compiles the sources below the folders, with warnings as
# errors. Nothing is linked, so the host's code is at most checked. DEPTH says how far the device's is taken:
#   checked     through the front end
#   compiled    to machine code, without the optimiser
#   alone       the same, and the host's pass is left out
#   optimised   as alone, but optimised; only then does ptxas hold a called function's registers against the launch bounds
compile_with_nvcc() {
  # -Wpedantic is left out, because it objects to the line markers in the code that nvcc generates.
  local nvcc=("$cuda_root/bin/nvcc" -x cu "-arch=sm_$cuda_architecture" --extended-lambda -Wext-lambda-captures-this
    -Werror all-warnings -forward-unknown-to-host-compiler -Xcompiler '-fopenmp,-Wall,-Wextra,-Wshadow,-Werror'
    -Xcompiler -fsyntax-only)
  local device_alone=(bash "$source_root/.ci/lib/cubin.sh")
  case $2 in
    checked) nvcc+=(-fdevice-syntax-only) ;;
    compiled) nvcc+=(--Ofast-compile=max) ;;
    alone) nvcc=("${device_alone[@]}" "${nvcc[@]}" --Ofast-compile=max) ;;
    optimised) nvcc=("${device_alone[@]}" "${nvcc[@]}") ;;
    *) die "compile_with_nvcc has no depth '$2'." ;;
  esac
  [[ $cuda_linkage != rdc ]] || nvcc+=(-rdc=true --use_fast_math)
  # As a launcher, nvcc gets the host's compiler as its next argument.
  configure_cuda_step "$1" -DCMAKE_CXX_COMPILER_LAUNCHER="$(printf '%s;' "${nvcc[@]}")-ccbin"
  say "nvcc for sm_$cuda_architecture"
  compile_for_gpu "${@:3}"
}
