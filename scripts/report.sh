#!/usr/bin/env bash
# Builds and runs all benchmarks, and writes their figures into docs/data, the README and docs/performance.md.
set -euo pipefail
# shellcheck source=scripts/lib/project.sh
source "$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")/lib/project.sh"

if [[ ${1:-} == -h || ${1:-} == --help ]]; then
  printf '%s\n' "Usage: $0 [gpu | host]" \
    "Without an argument it runs both, as far as Kokkos_ROOT's Kokkos can. CCCL_ROOT names a second CUB to compare with."
  exit
fi
[[ $# -le 1 && ${1:-gpu} =~ ^(gpu|host)$ ]] || die "the only argument is gpu or host."
have python3 || die "the report needs python3."
quietly python3 -c 'import matplotlib.backends.backend_svg, matplotlib.figure, matplotlib.style' ||
  die "the report's plots need matplotlib, and $(command -v python3) cannot import it." \
    "Install it (Debian: python3-matplotlib), or without root: pip install matplotlib in a virtual environment."

# measure MACHINE NAME OPTION...: leaves NAME.json in the build folder. A wrong output ends the script.
measure() {
  cmake --build "$project_build" --target "teamprim_perf_$1" >&2
  say "Running the $1 benchmarks"
  "$project_build/perf_tests/$1/teamprim_perf_$1" --json="$build_root/$2.json" "${@:3}"
  results+=("--$2-rows" "$build_root/$2.json")
}

# measure_grid MACHINE: the host's is for one core, as its peers are.
measure_grid() {
  cmake --build "$project_build" --target teamprim_grid >&2
  say "Running the grid"
  OMP_NUM_THREADS=1 "$project_build/perf_tests/grid/teamprim_grid" --seed "$RANDOM" --json "$build_root/$1-grid.json"
  results+=("--$1-grid" "$build_root/$1-grid.json")
}

configure_benchmarks() {
  configure_project -Dteamprim_ENABLE_BENCHMARKS=ON -Dteamprim_ENABLE_TESTS=OFF -Dteamprim_ENABLE_MPI=OFF \
    "${kernels_options[@]}" "$highway_option"
}

lock_build_root
provide_kokkos
provide_kokkos_kernels
choose_highway
configure_benchmarks
results=()
[[ ${OMP_PROC_BIND:-}${OMP_PLACES:-} ]] || export OMP_PROC_BIND=false
devices=$(kokkos_setting Kokkos_DEVICES)
if [[ ${1:-host} == host ]]; then
  measure host host
  [[ $devices =~ CUDA|HIP|SYCL ]] || measure_grid host
fi
if [[ ${1:-gpu} == gpu && $devices =~ CUDA|HIP|SYCL ]]; then
  measure gpu gpu
  [[ $devices != *CUDA* ]] || measure_grid gpu
  if [[ ${CCCL_ROOT:-} ]]; then
    header=$(find "$CCCL_ROOT" -path '*/cub/cub.cuh' -print -quit)
    [[ $header ]] || die "CCCL_ROOT is '$CCCL_ROOT', but there is no cub/cub.cuh below it."
    CXXFLAGS="${CXXFLAGS:-} -I$(printf %q "$(realpath -- "${header%/cub/cub.cuh}")")"
    export CXXFLAGS
    configure_benchmarks
    measure gpu newer-cub --benchmark_filter='^(tile|lanes|view|sweep)/'
  fi
fi
((${#results[@]})) || die "the Kokkos in $kokkos_dir has no CUDA, HIP or SYCL. Set Kokkos_ROOT to one that has."
python3 "$source_root/scripts/report.py" "${results[@]}"
