# shellcheck shell=bash
# What the scripts can do without. Being found is not enough: a package may lack its headers or its libraries.

# leave_out 'WHAT: WHY'
leave_out() {
  [[ -z ${TEAMPRIM_LEAVE_NOTHING_OUT:-} ]] || die "TEAMPRIM_LEAVE_NOTHING_OUT forbids leaving out $1"
  say "Leaving out $1"
}

# builds_with PART CMAKE_OPTION...: whether scripts/probe/PART.cpp builds. Sets probe_build and probe_log.
builds_with() {
  probe_build=$build_root/probes/$1-$({ describe_tools && printf '%s\n' "$source_root" "$PATH" "$@"; } | fingerprint)
  probe_log=$probe_build.log
  mkdir -p -- "$probe_build"
  {
    cmake -S "$source_root/scripts/probe" -B "$probe_build" -Dpart="$1" "${@:2}" && cmake --build "$probe_build"
  } >"$probe_log" 2>&1 && return
  # CMake would remember its findings after the user has mended their cause.
  rm -rf -- "$probe_build"
  return 1
}

# Sets mpi to ON or OFF.
choose_mpi() {
  local tests='the tests on several ranks'
  mpi=OFF
  if ! have mpicxx || ! have mpiexec; then
    leave_out "$tests: there is no mpicxx or no mpiexec on PATH"
  elif ! builds_with mpi; then
    leave_out "$tests: mpicxx is on PATH, but no MPI program builds (Debian: install libopenmpi-dev); see $probe_log"
  elif ! ctest --test-dir "$probe_build" --output-on-failure --no-tests=error >"$probe_log" 2>&1; then
    leave_out "$tests: mpiexec cannot run a program on two ranks; see $probe_log"
  else
    mpi=ON
  fi
}

# Sets highway_option, for CMake.
choose_highway() {
  highway_option=-DCMAKE_DISABLE_FIND_PACKAGE_hwy=OFF
  builds_with highway && return
  highway_option=-DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON
  leave_out "the vqsort peer: no program builds with Highway (Debian: install libhwy-dev); see $probe_log"
}

# Sets mkdocs_packages to a folder with what builds the documentation site.
provide_mkdocs() {
  local packages=(mkdocs==1.6.1 mkdocs-material==9.6.22)
  mkdocs_packages=$build_root/mkdocs-$(echo "${packages[@]}" | fingerprint)
  once "$mkdocs_packages" quietly python3 -m pip install --only-binary=:all: "${packages[@]}" --target
}
