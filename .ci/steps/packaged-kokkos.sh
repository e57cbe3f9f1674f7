#!/usr/bin/env bash
# The example on a user's own Kokkos: Debian 12's binary package, which has only Serial and a broken CMake target.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

unpack() {
  debian_unpack bookworm "$1" libtrilinos-kokkos-dev libtrilinos-kokkos-13.2 || die "could not download Debian's Kokkos."
}
once "$ci_root/kokkos-packaged" unpack
configure_step packaged-kokkos -DKokkos_ROOT="$ci_root/kokkos-packaged/usr" -Dteamprim_ENABLE_TESTS=OFF
cmake --build "$step_build" --target teamprim_md
"$step_build/examples/md/teamprim_md" --steps 0 | grep -x 'Pairs: 76660'
