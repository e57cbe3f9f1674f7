#!/usr/bin/env bash
# Builds the molecular dynamics example, with all set-up, and runs it with the given options. See docs/building.md.
set -euo pipefail
# shellcheck source=scripts/lib/project.sh
source "$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")/lib/project.sh"

lock_build_root
provide_kokkos
# Under mpiexec, the first rank to get here builds for all.
if [[ ${OMPI_COMM_WORLD_SIZE:-}${PMI_SIZE:-} ]]; then mpi=ON; else mpi=OFF; fi
[[ $mpi == OFF ]] || builds_with mpi ||
  die "this runs under mpiexec, but no MPI program builds (Debian: install libopenmpi-dev); see $probe_log." \
    "Without mpiexec, the example needs no MPI."
# The example needs no Kokkos Kernels, so a broken one must not stop it.
configure_project -Dteamprim_ENABLE_EXAMPLES=ON -Dteamprim_ENABLE_TESTS=OFF -Dteamprim_ENABLE_MPI=$mpi \
  -Dteamprim_ENABLE_BENCHMARKS=OFF -DCMAKE_DISABLE_FIND_PACKAGE_KokkosKernels=ON
say "Building the example"
cmake --build "$project_build" --target teamprim_md >&2
unlock_build_root

# Kokkos warns unless thread binding is chosen. Unbound threads suit a machine that has other work.
[[ ${OMP_PROC_BIND:-}${OMP_PLACES:-} ]] || export OMP_PROC_BIND=false
say "Running the example"
exec "$project_build/examples/md/teamprim_md" "$@"
