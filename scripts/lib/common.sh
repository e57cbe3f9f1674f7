# shellcheck shell=bash
# Folders, messages and resumable steps. Progress goes to standard error, so standard output is the program's alone.

shopt -s inherit_errexit

source_root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd -P)
build_root=$(realpath -m -- "${TEAMPRIM_BUILD_DIR:-$source_root/build}")

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'teamprim: %s\n' "$@" >&2
  exit 1
}

have() { command -v -- "$1" >/dev/null; }

# A short name for whatever is on standard input.
fingerprint() { sha256sum | cut -c1-10; }

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  printf '%s\n' "$output" >&2
  return 1
}

# once FOLDER COMMAND...: runs `COMMAND... FOLDER` on an empty folder, unless an earlier run got to the end.
once() {
  local folder=$1
  shift
  [[ -e $folder/.complete ]] && return
  rm -rf -- "$folder"
  mkdir -p -- "$folder"
  "$@" "$folder"
  touch -- "$folder/.complete"
}

# Two runs must not set up the same build folder at once.
lock_build_root() {
  if ! mkdir -p -- "$build_root" || [[ ! -w $build_root ]]; then
    die "cannot write to $build_root. Set TEAMPRIM_BUILD_DIR to a folder of your own."
  fi
  have flock || return 0
  exec 9>"$build_root/.lock"
  flock -E 75 -n 9 || (($? != 75)) || { say "Waiting for another run that uses $build_root" && flock 9; }
}

unlock_build_root() { exec 9>&-; }

# One compiler per core, as far as there are 2 GiB of memory for each.
default_jobs() {
  local cores fit
  cores=$(env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc)
  fit=$(($(getconf _PHYS_PAGES) * $(getconf PAGE_SIZE) >> 31))
  echo $((fit < 1 ? 1 : fit < cores ? fit : cores))
}
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(default_jobs)}

# config_below PACKAGE PREFIX...: prints the first folder below the prefixes that holds PACKAGEConfig.cmake.
config_below() {
  local package=$1 prefix folder
  shift
  for prefix in "$@"; do
    [[ $prefix ]] || continue
    for folder in "$prefix" "$prefix"/{lib*,lib/*,share}/{cmake,CMake}/"$package" "$prefix/cmake"; do
      if [[ -f $folder/${package}Config.cmake ]]; then
        realpath -- "$folder"
        return
      fi
    done
  done
}

# given_config PACKAGE: the same for the installation that the environment names; nothing if it names none.
given_config() {
  local package=$1 variable found prefixes
  for variable in "${package}_DIR" "${package}_ROOT" "${package^^}_ROOT"; do
    [[ ${!variable:-} ]] || continue
    found=$(config_below "$package" "${!variable}")
    [[ $found ]] || die "$variable is '${!variable}', but there is no ${package}Config.cmake below it." \
      "Point it at the folder that $package is installed in, or unset it."
    printf '%s\n' "$found"
    return
  done
  IFS=':;' read -ra prefixes <<<"${CMAKE_PREFIX_PATH:-}"
  config_below "$package" "${prefixes[@]}"
}
