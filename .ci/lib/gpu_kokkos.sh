# shellcheck shell=bash
# Enough of a Kokkos for a GPU to compile, though not to link or run: Debian's headers, with their generated
# configuration changed.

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

# make_gpu_kokkos FOLDER Cuda|HIP|SYCL MACRO...: after provide_kokkos5, headers for that device, OpenMP and Serial.
make_gpu_kokkos() {
  local include=$1/include backend
  cp -r -- "$kokkos5_prefix/include/kokkos" "$include"
  switch_on "$include/KokkosCore_config.h" KOKKOS_ENABLE_{"${2^^}",SERIAL} "${@:3}"
  switch_on "$include/desul/atomics/Config.hpp" "DESUL_ATOMICS_ENABLE_${2^^}"
  add_include "$include/KokkosCore_Config_SetupBackend.hpp" "setup/Kokkos_Setup_$2.hpp"
  for backend in SERIAL "${2^^}"; do
    add_include "$include/KokkosCore_Config_FwdBackend.hpp" "fwd/Kokkos_Fwd_$backend.hpp"
    add_include "$include/KokkosCore_Config_DeclareBackend.hpp" "decl/Kokkos_Declare_$backend.hpp"
  done
}

# configure_gpu_step NAME DEVICE KOKKOS_FOLDER CMAKE_OPTION...: configure_step with such a Kokkos.
configure_gpu_step() {
  configure_step "$1" -DKokkos_DIR="$source_root/.ci/kokkos-gpu" -Dkokkos_device="$2" -Dkokkos_headers="$3/include" \
    -Dteamprim_ENABLE_BENCHMARKS=ON "${@:4}"
}

# compile_for_gpu FOLDER...: after configure_gpu_step, compiles the sources below the folders.
compile_for_gpu() {
  local files objects
  files=$(compiled_files "$@")
  mapfile -t files <<<"$files"
  # Both benchmark programs compile some sources; the GPU's objects are meant.
  objects=$(ninja -C "$step_build" -t query "${files[@]}" | grep -oP '^ ++\K(?!perf_tests/host/).*\.o$')
  mapfile -t objects <<<"$objects"
  ninja -C "$step_build" -j "$CMAKE_BUILD_PARALLEL_LEVEL" -k 0 "${objects[@]}"
}
