# shellcheck shell=bash
# The user's GoogleTest, or the machine's, or else Debian's, unpacked into the build folder.

unpack_googletest() {
  say "Downloading GoogleTest"
  debian_unpack bookworm "$1" libgtest-dev libgmock-dev ||
    cannot_download GoogleTest "set GTest_ROOT to a GoogleTest of your own"
}

# Sets gtest_dir to the folder of GTestConfig.cmake.
provide_googletest() {
  gtest_dir=$(given_config GTest)
  [[ $gtest_dir ]] || gtest_dir=$(config_below GTest /usr/local /usr)
  if [[ -z $gtest_dir ]]; then
    once "$build_root/googletest" unpack_googletest
    gtest_dir=$(config_below GTest "$build_root/googletest/usr")
  fi
  say "Using the GoogleTest in $gtest_dir"
}
