# shellcheck shell=bash
# clang-tidy 22: unlike older ones it reads CUDA 13, and it spends no time on Kokkos's and GoogleTest's own code.

# Turns a list of sources into lines of arguments. The tests that CMake compiles in batches of ten are checked in the
# same batches, which reads their common headers once.
batches() {
  awk '{ folder = $0; sub(/[^\/]*$/, "", folder) }
    folder ~ /^unit_tests\/(core|docs|sparse|team|tile|view)\/$/ && folder == last && count++ < 10 {
      printf " --extra-arg=-include%s", substr($0, length("unit_tests/") + 1); next }
    { printf "%s%s", (NR > 1 ? "\n" : ""), $0; last = folder; count = 1 }
    END { print "" }'
}

# run_tidy OPTION...: checks the sources named on standard input, and the project's headers that they include.
run_tidy() {
  local files shims=$ci_root/tidy-include
  mapfile -t files
  ((${#files[@]})) || die "clang-tidy was given no files."
  # Two headers that clang wants: OpenMP's, for which GCC's does without one attribute, and an unused one of cuRAND.
  mkdir -p -- "$shims"
  sed -E 's/__malloc__ *\(omp_free\)/__malloc__/' "$(g++ -print-file-name=include/omp.h)" >"$shims/omp.h"
  : >"$shims/curand_mtgp32_kernel.h"
  say "clang-tidy on ${#files[@]} files"
  printf '%s\n' "${files[@]}" | batches | xargs -L 1 -P "$CMAKE_BUILD_PARALLEL_LEVEL" \
    clang-tidy-22 --quiet -p "$step_build" --extra-arg={"-isystem$shims","$clang_excuse"} "$@"
}
