# shellcheck shell=bash
# Debian unstable's Kokkos, and the newer C and C++ runtime that its libraries need.

unpack_kokkos5() {
  say "Downloading Kokkos from Debian unstable"
  # The libraries' package has the version in its name, so apt is asked for the one that the headers depend on.
  debian_unpack unstable "$1" libkokkos-dev '?and(?name(^libkokkos),?reverse-depends(?exact-name(libkokkos-dev)))' ||
    die "could not download Kokkos from Debian unstable."
  [[ -e $1/usr/lib/$(g++ -print-multiarch)/libkokkoscore.so ]] ||
    die "Debian unstable's libkokkos-dev and the libkokkos packages that it depends on hold no libkokkoscore.so."
}

# Sets kokkos5_prefix.
provide_kokkos5() {
  once "$ci_root/kokkos-unstable" unpack_kokkos5
  kokkos5_prefix=$ci_root/kokkos-unstable/usr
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
