# shellcheck shell=bash
# The user's Kokkos, or else the one in Debian's trilinos source package, built with Serial and OpenMP.

# kokkos_setting NAME: a variable of the configuration in kokkos_dir.
kokkos_setting() {
  sed -nE "s/^ *set\($1 +\"?([^\")]*)\"?\).*/\1/Ip" "$kokkos_dir"/KokkosConfig*.cmake | tail -n 1
}

# A CUDA build of Kokkos needs the compiler it was built with.
choose_cuda_compiler() {
  local prefix
  [[ $(kokkos_setting Kokkos_DEVICES) == *CUDA* ]] || return 0
  if [[ $(kokkos_setting Kokkos_CXX_COMPILER_ID) != NVIDIA ]]; then
    export CXX=${CXX:-$(kokkos_setting Kokkos_CXX_COMPILER)}
    return
  fi
  have nvcc || [[ -x ${CUDA_ROOT:-}/bin/nvcc ]] ||
    die "the Kokkos in $kokkos_dir is built for CUDA, but nvcc is not on PATH. Add the CUDA toolkit's bin folder."
  for prefix in "$kokkos_dir"/../../.. "$kokkos_dir"/../../../..; do
    if [[ -z ${CXX:-} && -x $prefix/bin/nvcc_wrapper ]]; then
      CXX=$(realpath -- "$prefix/bin/nvcc_wrapper")
      export CXX
    fi
  done
}

unpack_kokkos_source() {
  local downloads=$build_root/apt/source/archives
  say "Downloading Kokkos 3.4 (Debian's trilinos source package, 166 MB)"
  if ! debian_index source deb-src bookworm ||
    ! (cd -- "$downloads" && private_apt source source --download-only trilinos >&2); then
    cannot_download Kokkos "set Kokkos_ROOT to a Kokkos of your own"
  fi
  say "Unpacking Kokkos"
  tar -x -C "$1" --no-same-owner --strip-components=3 --wildcards --no-wildcards-match-slash \
    -f "$downloads"/trilinos_*.orig.tar.* '*/packages/kokkos'
  rm -- "$downloads"/trilinos_*
}

build_kokkos() {
  once "$build_root/kokkos-source" unpack_kokkos_source
  say "Building Kokkos"
  # -w: the user's warning flags are meant for teamprim.
  quietly cmake -S "$build_root/kokkos-source" -B "$1/build" -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$1" \
    -DCMAKE_CXX_FLAGS="${CXXFLAGS:-} -w" -DCMAKE_CXX_STANDARD=17 -DCMAKE_CXX_EXTENSIONS=OFF \
    -DKokkos_ENABLE_SERIAL=ON -DKokkos_ENABLE_OPENMP=ON -DKokkos_ENABLE_LIBDL=ON ||
    die "could not configure Kokkos with $CXX, which must support C++17 and OpenMP. Set CXX or Kokkos_ROOT."
  cmake --build "$1/build" >&2
  quietly env -u DESTDIR cmake --install "$1/build"
  rm -rf -- "$1/build"
}

# Sets kokkos_dir to the folder of KokkosConfig.cmake, and provides the tools that go with that Kokkos.
provide_kokkos() {
  local prefix
  kokkos_dir=$(given_config Kokkos)
  [[ -z $kokkos_dir ]] || choose_cuda_compiler
  provide_tools
  if [[ -z $kokkos_dir ]]; then
    prefix=$build_root/kokkos-$(describe_tools | fingerprint)
    once "$prefix" build_kokkos
    kokkos_dir=$(config_below Kokkos "$prefix")
  fi
  say "Using the Kokkos in $kokkos_dir ($(kokkos_setting Kokkos_DEVICES))"
}
