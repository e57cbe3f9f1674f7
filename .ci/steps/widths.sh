#!/usr/bin/env bash
# The simulator as the other vendors: as HIP with waves of 64, and as SYCL, which has no collectives on part of a warp
# and promises no progress between teams, with sub-groups of 8 or of the sizes in TEAMPRIM_TEST_WARP_WIDTH.
# The programs below reach every algorithm.
# Arguments replace them, and then all their tests run: `widths.sh view`.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

# `kernels` runs each whole-View sort once, and the view program's many lengths would double the time.
left_out=LargeInputs
(($#)) || left_out+='|^view\.View(Sort|SegmentedSort|Argsort|TopK|Bin)'
(($#)) || set -- kernels tile team view idioms
programs=("$@")

# imitate VENDOR WIDTH...
imitate() {
  local width
  configure_step "widths-$1" -DKokkos_DIR="$kokkos_dir" \
    -DCMAKE_CXX_FLAGS="$warnings $clang_excuse -O0 -DTEAMPRIM_TEST_IMITATES_$1 -DTEAMPRIM_TEST_DEVICE_ONLY"
  cmake --build "$step_build" --target "${programs[@]/#/teamprim_test_}"
  for width in "${@:2}"; do
    say "$1, at $width lanes"
    TEAMPRIM_TEST_WARP_WIDTH=$width quietly ctest --test-dir "$step_build" --output-on-failure --no-tests=error \
      --label-regex "^($(IFS='|' && echo "${programs[*]}"))\$" --exclude-regex "$left_out"
  done
}

read -ra sub_groups <<<"${TEAMPRIM_TEST_WARP_WIDTH:-8}"
export CXX=clang++-22
provide_kokkos
imitate HIP 64
imitate SYCL "${sub_groups[@]}"
