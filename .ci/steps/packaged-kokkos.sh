#!/usr/bin/env bash
# The demo on a user's own Kokkos: Debian 12's binary package, which has only Serial and a broken CMake target.
# shellcheck source=.ci/lib/step.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../lib/step.sh"

unpack() {
  debian_unpack bookworm "$1" libtrilinos-kokkos-dev libtrilinos-kokkos-13.2 || die "could not download Debian's Kokkos."
}
once "$ci_root/kokkos-packaged" unpack
Kokkos_ROOT=$ci_root/kokkos-packaged/usr scripts/demo.sh
