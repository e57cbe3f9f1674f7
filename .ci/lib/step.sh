# shellcheck shell=bash
# What every step starts with. Steps run in the top folder and build below <build folder>/ci.

set -euo pipefail
# shellcheck source=scripts/lib/project.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../../scripts/lib/project.sh"
# shellcheck source=.ci/lib/kokkos5.sh
source "$source_root/.ci/lib/kokkos5.sh"
# shellcheck source=.ci/lib/gpu_kokkos.sh
source "$source_root/.ci/lib/gpu_kokkos.sh"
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
# What a user may do without, a step may not.
export TEAMPRIM_LEAVE_NOTHING_OUT=1

# project_files PATTERN...: the project's files, committed or not, each ended by a zero byte. Fails if there are none.
project_files() {
  local file
  git -c safe.directory="$source_root" ls-files -z --cached --others --exclude-standard -- "$@" |
    while IFS= read -rd '' file; do [[ ! -e $file ]] || printf '%s\0' "$file"; done | grep -z . ||
    die "git lists no files for $*."
}

# Sets python_packages to a folder with the checkers and matplotlib.
provide_python_packages() {
  local packages=(ruff==0.14.0 mypy==1.18.2 matplotlib==3.10.7)
  python_packages=$ci_root/python-$(echo "${packages[@]}" | fingerprint)
  once "$python_packages" quietly python3 -m pip install --only-binary=:all: "${packages[@]}" --target
}

# configure_step NAME CMAKE_OPTION...: the tests and the examples, with no flags but the step's own. Sets step_build.
# Most of a file's time goes into the headers and templates that it shares with its neighbours, so files are joined.
# The benchmarks' grid gets the one item type that most of its calls take.
configure_step() {
  step_build=$ci_root/$1
  shift
  quietly cmake -S . -B "$step_build" --no-warn-unused-cli -DCMAKE_BUILD_TYPE=None -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=18 -Dteamprim_ENABLE_TESTS=ON -Dteamprim_ENABLE_EXAMPLES=ON \
    -Dteamprim_GRID_ITEMS=u32 -Dteamprim_GRID_VIEWS_ONLY=ON "$@"
}

# compiled_files FOLDER...: the files that step_build compiles for the sources below these folders: each source itself,
# or the file that joins it with others. Each folder must have some.
compiled_files() {
  local all file folder found files=()
  all=$(sed -nE 's/^ *"file": "(.*)",?$/\1/p' "$step_build/compile_commands.json")
  for folder in "$@"; do
    found=
    while IFS= read -r file; do
      if [[ $file == */Unity/* ]]; then
        grep -qF "#include \"$source_root/$folder" "$file" || continue
      else
        [[ $file == "$source_root/$folder"* ]] || continue
      fi
      files+=("$file")
      found=yes
    done <<<"$all"
    [[ $found ]] || die "there is nothing to compile in $folder."
  done
  printf '%s\n' "${files[@]}" | LC_ALL=C sort -u
}

# build_and_test CTEST_OPTION...
build_and_test() {
  cmake --build "$step_build" -- -k 0
  ctest --test-dir "$step_build" --output-on-failure --no-tests=error --no-label-summary "$@"
}
