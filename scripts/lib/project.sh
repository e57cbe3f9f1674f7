# shellcheck shell=bash
# The one file that scripts source: it brings in the others and configures teamprim.

# shellcheck source=scripts/lib/common.sh
source "${BASH_SOURCE[0]%/*}/common.sh"
# shellcheck source=scripts/lib/debian.sh
source "$source_root/scripts/lib/debian.sh"
# shellcheck source=scripts/lib/tools.sh
source "$source_root/scripts/lib/tools.sh"
# shellcheck source=scripts/lib/optional.sh
source "$source_root/scripts/lib/optional.sh"
# shellcheck source=scripts/lib/kokkos.sh
source "$source_root/scripts/lib/kokkos.sh"
# shellcheck source=scripts/lib/googletest.sh
source "$source_root/scripts/lib/googletest.sh"

# configure_project CMAKE_OPTION...: sets project_build. Each Kokkos and each set of tools has a folder of its own, so
# a change of either never meets a stale build.
configure_project() {
  local output line
  project_build=$build_root/teamprim-$({
    describe_tools
    printf '%s\n' "$source_root" "$kokkos_dir"
    cat -- "$kokkos_dir"/*.cmake
  } | fingerprint)
  say "Configuring teamprim in $project_build"
  # A configuration that did not finish may have cached half of its findings.
  [[ -e $project_build/.configured ]] || rm -rf -- "$project_build"/{CMakeCache.txt,CMakeFiles}
  rm -f -- "$project_build/.configured"
  output=$(cmake -S "$source_root" -B "$project_build" --no-warn-unused-cli -DKokkos_DIR="$kokkos_dir" "$@" 2>&1) ||
    { printf '%s\n' "$output" >&2 && exit 1; }
  touch -- "$project_build/.configured"
  # What CMake has tried for itself and found wanting.
  while IFS= read -r line; do
    [[ $line != '-- teamprim: leaving out '* ]] || leave_out "${line#*leaving out }"
  done <<<"$output"
}
