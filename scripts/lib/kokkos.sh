# shellcheck shell=bash
# The user's Kokkos, or else the one in Debian's trilinos source package, built with Serial and OpenMP.
# Kokkos Kernels comes from the same place as Kokkos.

# kokkos_setting NAME: a variable of the configuration in kokkos_dir.
kokkos_setting() {
  sed -nE "s/^ *set\($1 +\"?([^\")]*)\"?\).*/\1/Ip" "$kokkos_dir"/KokkosConfig*.cmake | tail -n 1
}

# A Kokkos for a GPU needs the compiler it was built with.
choose_gpu_compiler() {
  local prefix
  [[ $(kokkos_setting Kokkos_DEVICES) =~ CUDA|HIP|SYCL ]] || return 0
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
  tar -x -C "$1" --no-same-owner --strip-components=2 --wildcards --no-wildcards-match-slash \
    -f "$downloads"/trilinos_*.orig.tar.* '*/packages/kokkos' '*/packages/kokkos-kernels'
  rm -- "$downloads"/trilinos_*
}

# build_from_trilinos PACKAGE PREFIX CMAKE_OPTION...
build_from_trilinos() {
  once "$build_root/trilinos" unpack_kokkos_source
  say "Building $1"
  # -w: the user's warning flags are meant for teamprim.
  quietly cmake -S "$build_root/trilinos/$1" -B "$2/build" -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$2" \
    -DCMAKE_CXX_FLAGS="${CXXFLAGS:-} -w" -DCMAKE_CXX_STANDARD=17 -DCMAKE_CXX_EXTENSIONS=OFF "${@:3}" ||
    die "could not configure $1 with $CXX, which must support C++17 and OpenMP. Set CXX or Kokkos_ROOT."
  cmake --build "$2/build" >&2
  quietly env -u DESTDIR cmake --install "$2/build"
  rm -rf -- "$2/build"
}

build_kokkos() {
  build_from_trilinos kokkos "$1" -DKokkos_ENABLE_SERIAL=ON -DKokkos_ENABLE_OPENMP=ON -DKokkos_ENABLE_LIBDL=ON
}

build_kokkos_kernels() {
  build_from_trilinos kokkos-kernels "$1" -DKokkos_DIR="$kokkos_dir" -DKokkosKernels_ADD_DEFAULT_ETI=OFF
}

# Sets kokkos_dir to the folder of KokkosConfig.cmake, and provides the tools that go with that Kokkos.
provide_kokkos() {
  own_kokkos=
  kokkos_dir=$(given_config Kokkos)
  [[ -z $kokkos_dir ]] || choose_gpu_compiler
  provide_tools
  if [[ -z $kokkos_dir ]]; then
    own_kokkos=$build_root/kokkos-$(describe_tools | fingerprint)
    once "$own_kokkos" build_kokkos
    kokkos_dir=$(config_below Kokkos "$own_kokkos")
  fi
  say "Using the Kokkos in $kokkos_dir ($(kokkos_setting Kokkos_DEVICES))"
}

# After provide_kokkos: sets kernels_dir to the folder of a working KokkosKernelsConfig.cmake, or to nothing, and
# kernels_options, which keep CMake from taking any other.
provide_kokkos_kernels() {
  local left='the sparse tests and benchmarks'
  if [[ $own_kokkos ]]; then
    once "$own_kokkos-kernels" build_kokkos_kernels
    kernels_dir=$(config_below KokkosKernels "$own_kokkos-kernels")
  else
    kernels_dir=$(given_config KokkosKernels)
    [[ $kernels_dir ]] || kernels_dir=$(config_below KokkosKernels "${kokkos_dir%/*}/KokkosKernels")
  fi
  kernels_options=(-DCMAKE_DISABLE_FIND_PACKAGE_KokkosKernels=ON)
  if [[ -z $kernels_dir ]]; then
    leave_out "$left: set KokkosKernels_ROOT to a Kokkos Kernels that was built with your Kokkos"
  elif [[ $own_kokkos ]] || builds_with kernels -DKokkos_DIR="$kokkos_dir" -DKokkosKernels_DIR="$kernels_dir"; then
    say "Using the Kokkos Kernels in $kernels_dir"
    kernels_options=(-DCMAKE_DISABLE_FIND_PACKAGE_KokkosKernels=OFF -DKokkosKernels_DIR="$kernels_dir")
  else
    leave_out "$left: no program builds with the Kokkos Kernels in $kernels_dir and your Kokkos; see $probe_log"
    kernels_dir=
  fi
}
