# teamprim_add_test(<name> SOURCES <file>... [LIBRARIES <target>...] [JOINED])
#
# Builds the GoogleTest program teamprim_test_<name> and registers it with CTest. Nothing runs at build time, so a
# GPU build needs no GPU. JOINED compiles the files in batches, so that what they share compiles once.

find_package(GTest QUIET)
if(NOT TARGET GTest::gtest)
  message(FATAL_ERROR
    "teamprim's tests need GoogleTest, and none was found. Install it (Debian: libgtest-dev), pass "
    "-DGTest_ROOT=<the folder it is installed in>, or run scripts/test.sh, which fetches it.")
endif()
include(GoogleTest)

# Teams of four threads must work on two cores, so threads are not bound and sleep while they wait.
set(_teamprim_test_environment OMP_NUM_THREADS=4 OMP_PROC_BIND=false OMP_WAIT_POLICY=passive)

add_library(teamprim_testing OBJECT "${PROJECT_SOURCE_DIR}/unit_tests/main.cpp")
target_include_directories(teamprim_testing PUBLIC "${PROJECT_SOURCE_DIR}/unit_tests")
target_link_libraries(teamprim_testing PUBLIC teamprim::teamprim GTest::gtest)

# Half the compile time of -O3, and strict aliasing holds all the same. The examples keep the build type's flags.
if(NOT _teamprim_has_gpu AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  set(_teamprim_test_options "$<$<CONFIG:Release>:-O1;-fstrict-aliasing>")
  add_compile_options("${_teamprim_test_options}")
  target_compile_options(teamprim_testing PRIVATE "${_teamprim_test_options}")
endif()

# Reading these two headers is a quarter of a test's compile time. nvcc cannot precompile, and ccache would stop caching.
if(NOT _teamprim_has_gpu AND NOT CMAKE_CXX_COMPILER_LAUNCHER AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  target_precompile_headers(teamprim_testing PRIVATE <gtest/gtest.h> <Kokkos_Core.hpp>)
endif()

function(teamprim_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "JOINED" "" "SOURCES;LIBRARIES")
  if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: teamprim_add_test(<name> SOURCES <file>... [LIBRARIES <target>...] [JOINED])")
  endif()
  string(REGEX REPLACE "^teamprim_test_" "" name "${name}")
  set(target teamprim_test_${name})
  add_executable(${target} ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE teamprim_testing ${arg_LIBRARIES})
  # Tools that read the compile commands need the files apart, unless CMAKE_UNITY_BUILD says otherwise.
  if(arg_JOINED AND NOT CMAKE_EXPORT_COMPILE_COMMANDS)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
  endif()
  get_target_property(precompiled teamprim_testing PRECOMPILE_HEADERS)
  if(precompiled)
    target_precompile_headers(${target} REUSE_FROM teamprim_testing)
  endif()

  if(_teamprim_has_gpu)
    # A process for each case would spend its time starting the GPU.
    add_test(NAME ${name} COMMAND ${target})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${_teamprim_test_environment}" LABELS ${name}
                                            RESOURCE_LOCK gpu_memory)
    return()
  endif()

  # Serial runs OpenMP's code on one thread. So these programs spare the compiler that space, and those whose
  # paths depend on the number of threads run once more.
  if(Kokkos_ENABLE_OPENMP AND name MATCHES "^(idioms|limits|slips|sparse|tile|view)$")
    target_compile_definitions(${target} PRIVATE TEAMPRIM_TEST_ONE_HOST_SPACE)
    if(name MATCHES "^(sparse|view)$")
      add_test(NAME ${name}.on_one_thread COMMAND ${target} --gtest_filter=*/OpenMP.*)
      set_tests_properties(${name}.on_one_thread PROPERTIES ENVIRONMENT OMP_NUM_THREADS=1 LABELS "${name};long")
    endif()
  endif()
  gtest_discover_tests(${target} TEST_PREFIX "${name}." NO_PRETTY_TYPES NO_PRETTY_VALUES
                       DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120)
  # gtest_discover_tests cannot pass on a property that is a list.
  set(properties "${CMAKE_CURRENT_BINARY_DIR}/${target}_properties.cmake")
  file(CONFIGURE OUTPUT "${properties}" @ONLY CONTENT [[
foreach(test IN LISTS @target@_TESTS)
  set_tests_properties("${test}" PROPERTIES ENVIRONMENT "@_teamprim_test_environment@" LABELS @name@ TIMEOUT 600)
endforeach()
]])
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${properties}")
endfunction()
