# shellcheck shell=bash
# The user's GoogleTest, or the machine's, or else Debian's, unpacked into the build folder.

googletest_prefixes=(/usr/local /usr)

unpack_googletest() {
  say "Downloading GoogleTest"
  debian_unpack bookworm "$1" libgtest-dev libgmock-dev ||
    cannot_download GoogleTest "set GTest_ROOT to a GoogleTest of your own"
}

# Sets gtest_dir to the folder of GTestConfig.cmake.
provide_googletest() {
  local prefix
  gtest_dir=$(given_config GTest)
  [[ -z $gtest_dir ]] || builds_with googletest -DGTest_DIR="$gtest_dir" ||
    die "no program builds with the GoogleTest in $gtest_dir; see $probe_log. Set GTest_ROOT to another."
  for prefix in "${googletest_prefixes[@]}"; do
    [[ -z $gtest_dir ]] || break
    gtest_dir=$(config_below GTest "$prefix")
    if [[ $gtest_dir ]] && ! builds_with googletest -DGTest_DIR="$gtest_dir"; then
      say "Passing over the GoogleTest in $gtest_dir: no program builds with it; see $probe_log"
      gtest_dir=
    fi
  done
  if [[ -z $gtest_dir ]]; then
    once "$build_root/googletest" unpack_googletest
    gtest_dir=$(config_below GTest "$build_root/googletest/usr")
  fi
  say "Using the GoogleTest in $gtest_dir"
}
