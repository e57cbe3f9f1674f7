# shellcheck shell=bash
# CMake, a build tool and a C++ compiler: the machine's own, or Debian's, unpacked into the build folder.

# works PROGRAM ARGUMENT...: whether it is on PATH and succeeds. pip and ccache leave programs behind that do not.
works() {
  have "$1" || return 1
  "$@" </dev/null >/dev/null 2>&1 && return
  say "Passing over $(command -v -- "$1"): '$*' fails"
  return 1
}

have_cmake() {
  works cmake --version && works ctest --version && [[ $(cmake --version) =~ ([0-9]+)\.([0-9]+) ]] &&
    ((BASH_REMATCH[1] * 100 + BASH_REMATCH[2] >= 321))
}

# Prints the first compiler that finds its standard library, or nothing.
working_compiler() {
  local name
  for name in c++ g++ clang++; do
    if works "$name" -fsyntax-only -include cstddef -xc++ /dev/null; then
      command -v -- "$name"
      return
    fi
  done
}

# unpack_tools PACKAGE... FOLDER: leaves the programs in FOLDER/path and the libraries they lack in FOLDER/runtime.
unpack_tools() {
  local packages=("${@:1:$#-1}") folder=${!#} file name
  say "Downloading what this machine lacks: ${packages[*]}"
  debian_unpack bookworm "$folder" --with-dependencies "${packages[@]}" ||
    cannot_download "${packages[*]}" "install them (apt-get install ${packages[*]}; CMake must be 3.21 or newer)"

  # Only what the machine lacks: its own C library has to stay with its own loader.
  mkdir -- "$folder/runtime" "$folder/path"
  for file in "$folder"/{,usr/}lib/*-linux-*/*.so*; do
    name=${file#"$folder"/}
    name=${name#usr/}
    [[ ! -e $file || -e /$name || -e /usr/$name ]] || ln -sf -- "$file" "$folder/runtime/"
  done

  for name in cmake cpack ctest ninja ar ranlib as ld; do
    [[ ! -e $folder/usr/bin/$name ]] || ln -s -- "../usr/bin/$name" "$folder/path/"
  done
  if [[ -e $folder/usr/bin/g++ ]]; then
    # shellcheck disable=SC2016  # expanded when the wrapper runs
    printf '%s\n' '#!/bin/sh' 'root=${0%/*}/..' 'exec "$root/usr/bin/g++" --sysroot="$root" "$@"' >"$folder/path/g++"
    chmod +x -- "$folder/path/g++"
  fi
}

# Sets PATH, CXX and CMAKE_GENERATOR.
provide_tools() {
  local missing=() folder
  have_cmake || missing+=(cmake)
  export CMAKE_GENERATOR=Ninja
  if ! works ninja --version; then
    if works make --version; then CMAKE_GENERATOR='Unix Makefiles'; else missing+=(ninja-build); fi
  fi
  if [[ ${CXX:-} ]]; then
    have "$CXX" || have "${CXX%% *}" || die "CXX is '$CXX', but there is no such program."
  else
    CXX=$(working_compiler)
    [[ $CXX ]] || missing+=(g++)
  fi

  if ((${#missing[@]})); then
    folder=$build_root/tools-$(echo "$build_root" "${missing[@]}" | fingerprint)
    once "$folder" unpack_tools "${missing[@]}"
    export PATH=$folder/path:$PATH LD_LIBRARY_PATH=$folder/runtime${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    if [[ -e $folder/path/g++ ]]; then
      # CMake looks for the C library's parts, such as libdl, in the machine's folders only.
      CMAKE_LIBRARY_PATH=$folder/usr/lib/$(g++ -print-multiarch)${CMAKE_LIBRARY_PATH:+:$CMAKE_LIBRARY_PATH}
      export CMAKE_LIBRARY_PATH
    fi
  fi

  export CXX=${CXX:-$(command -v g++)}
}

# Everything about the tools that makes an existing build unfit for reuse.
describe_tools() {
  local compiler=("$CXX")
  have "$CXX" || read -ra compiler <<<"$CXX"
  command -v -- "${compiler[0]}" cmake
  "${compiler[@]}" --version
  printf '%s\n' "$CXX" "${CXXFLAGS:-}" "${LDFLAGS:-}" "$CMAKE_GENERATOR" "$build_root"
}
