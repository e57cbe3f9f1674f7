# shellcheck shell=bash
# Kokkos 5.2 from Debian unstable, and the newer C and C++ runtime that its libraries need.

unpack_kokkos5() {
  say "Downloading Kokkos 5.2 from Debian unstable"
  debian_unpack unstable "$1" libkokkos-dev libkokkos5.2 && return
  printf '%s\n' '' '!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!' \
    '!!! SKIPPED: Kokkos 5.2 could not be downloaded from Debian unstable. !!!' \
    '!!! This step has checked NOTHING.                                    !!!' \
    '!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!' '' >&2
  exit 77
}

# Sets kokkos5_prefix, or ends the step as skipped.
provide_kokkos5() {
  once "$ci_root/kokkos-5.2" unpack_kokkos5
  kokkos5_prefix=$ci_root/kokkos-5.2/usr
}

unpack_runtime() {
  say "Downloading Debian 13's runtime libraries"
  debian_unpack trixie "$1" libc6 libstdc++6 libgomp1 libgcc-s1 || die "could not download Debian 13's runtime."
}

# Prints the linker flags that make a program run on that runtime.
kokkos5_link_flags() {
  local libraries loader
  once "$ci_root/runtime" unpack_runtime
  libraries=$ci_root/runtime/usr/lib/$(g++ -print-multiarch)
  loader=("$libraries"/ld-linux*.so.*)
  # The old kind of search path also serves the libraries' own dependencies.
  printf '%s\n' "-Wl,--allow-shlib-undefined,--disable-new-dtags \"-Wl,-rpath,$libraries,-I,${loader[0]}\""
}
