# shellcheck shell=bash
# clang-tidy 22: unlike older ones it reads CUDA 13, and it spends no time on Kokkos's and GoogleTest's own code.

# run_tidy OPTION...: checks the sources named on standard input, and the project's headers that they include.
run_tidy() {
  local files shims=$step_build/tidy-include
  mapfile -t files
  ((${#files[@]})) || die "clang-tidy was given no files."
  # Two headers that clang wants: OpenMP's, for which GCC's does without one attribute, and an unused one of cuRAND.
  mkdir -p -- "$shims"
  sed -E 's/__malloc__ *\(omp_free\)/__malloc__/' "$(g++ -print-file-name=include/omp.h)" >"$shims/omp.h"
  : >"$shims/curand_mtgp32_kernel.h"
  say "clang-tidy on ${#files[@]} files"
  printf '%s\0' "${files[@]}" | xargs -0 -n 1 -P "$CMAKE_BUILD_PARALLEL_LEVEL" clang-tidy-22 --quiet \
    --config-file=.clang-tidy -p "$step_build" --extra-arg={"-isystem$shims","$clang_excuse"} "$@"
}
