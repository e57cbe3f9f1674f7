#!/usr/bin/env bash
# Times LAMMPS's Lennard-Jones benchmark, 100 steps of 32,000 atoms, in lmp and in the md example, on one core.
# Usage: against_lammps.sh <teamprim_md>
set -euo pipefail

die() { echo "against_lammps.sh: $1" >&2 && exit 1; }
[[ $# == 1 && -x $1 ]] || die "give the path of teamprim_md."
command -v lmp >/dev/null || die "there is no lmp on PATH (Debian: lammps)."
program=$(realpath -- "$1")
work=$(mktemp -d)
trap 'rm -rf -- "$work"' EXIT
cd -- "$work"
export OMP_NUM_THREADS=1 OMP_PROC_BIND=false LC_ALL=C

printf '%s\n' 'lattice fcc 0.8442' 'region box block 0 20 0 20 0 20' 'create_box 1 box' 'create_atoms 1 box' 'mass 1 1' \
  'velocity all create 1.44 87287 loop geom' 'write_data melt.data' | lmp -log none -screen none
printf '%s\n' 'pair_style lj/cut 2.5' 'read_data melt.data' 'pair_coeff * * 1 1' 'neighbor 0.3 bin' \
  'neigh_modify delay 0 every 20 check no' 'fix 1 all nve' 'thermo_style custom step temp epair etotal press' \
  'thermo_modify format float %.12g' 'run 100' >run.in

theirs() { lmp -log none -in run.in; }
ours() { "$program" --data melt.data --rebuild-every 20; }
last_row() { "$1" | awk '$1 == 100 && NF == 5 { printf "%.8f %.8f %.8f %.8f", $2, $3, $4, $5 }'; }
row=$(last_row theirs)
[[ $row && $row == "$(last_row ours)" ]] || die "the rows of step 100 differ."

TIMEFORMAT=%R
for _ in 1 2 3 4 5; do
  for side in theirs ours; do { time "$side" >/dev/null 2>&1; } 2>>"$side.seconds"; done
done
median() { sort -n "$1.seconds" | sed -n 3p; }
awk -v ours="$(median ours)" -v theirs="$(median theirs)" \
  'BEGIN { printf "teamprim_md %s s, lmp %s s: %.2f times as long (target: at most 1.5)\n", ours, theirs, ours / theirs }'
