# shellcheck shell=bash
# What every step starts with. Steps run in the top folder and build below <build folder>/ci.

set -euo pipefail
# shellcheck source=scripts/lib/project.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../../scripts/lib/project.sh"
# shellcheck source=.ci/lib/kokkos5.sh
source "$source_root/.ci/lib/kokkos5.sh"
# shellcheck source=.ci/lib/cuda.sh
source "$source_root/.ci/lib/cuda.sh"
# shellcheck source=.ci/lib/tidy.sh
source "$source_root/.ci/lib/tidy.sh"

cd -- "$source_root"
ci_root=$build_root/ci
mkdir -p -- "$ci_root"

# Every step means one particular Kokkos, whatever the environment offers.
unset Kokkos_DIR Kokkos_ROOT KOKKOS_ROOT CMAKE_PREFIX_PATH LDFLAGS
warnings='-Wall -Wextra -Wshadow -Wpedantic -Werror'
# Clang blames the caller of std::stable_sort for a deprecated call inside libstdc++ 12.
clang_excuse=-Wno-deprecated-declarations
export CXX=g++ CXXFLAGS=$warnings CMAKE_GENERATOR=Ninja CTEST_PARALLEL_LEVEL=$CMAKE_BUILD_PARALLEL_LEVEL

# project_files PATTERN...: the project's files, committed or not, each ended by a zero byte.
project_files() {
  local file
  git -c safe.directory="$source_root" ls-files -z --cached --others --exclude-standard -- "$@" |
    while IFS= read -rd '' file; do [[ ! -e $file ]] || printf '%s\0' "$file"; done
}

# configure_step NAME CMAKE_OPTION...: the tests and the examples, with no flags but the step's own. Sets step_build.
configure_step() {
  step_build=$ci_root/$1
  shift
  quietly cmake -S . -B "$step_build" --no-warn-unused-cli -DCMAKE_BUILD_TYPE=None -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
    -Dteamprim_ENABLE_TESTS=ON -Dteamprim_ENABLE_EXAMPLES=ON "$@"
}

# build_and_test CTEST_OPTION...
build_and_test() {
  cmake --build "$step_build" -- -k 0
  ctest --test-dir "$step_build" --output-on-failure --no-tests=error --no-label-summary "$@"
}
