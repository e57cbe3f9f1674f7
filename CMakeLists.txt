cmake_minimum_required(VERSION 3.21...3.31)
project(teamprim VERSION 0.1.0 DESCRIPTION "Parallel primitives for Kokkos teams" LANGUAGES CXX)

option(teamprim_ENABLE_TESTS "Build the unit tests (needs GoogleTest)" OFF)
option(teamprim_ENABLE_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" OFF)
option(teamprim_ENABLE_EXAMPLES "Build the examples" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Holds for the programs built here only. Some Kokkos installations refuse compiler extensions.
if(NOT DEFINED CMAKE_CXX_EXTENSIONS)
  set(CMAKE_CXX_EXTENSIONS OFF)
endif()

include(cmake/kokkos.cmake)

add_library(teamprim INTERFACE)
add_library(teamprim::teamprim ALIAS teamprim)
target_include_directories(teamprim INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>")
target_compile_features(teamprim INTERFACE cxx_std_17)
target_link_libraries(teamprim INTERFACE Kokkos::kokkos)

# The examples come first, because the tests use them.
if(teamprim_ENABLE_EXAMPLES)
  add_subdirectory(examples)
endif()
if(teamprim_ENABLE_TESTS)
  enable_testing()
  add_subdirectory(unit_tests)
endif()
if(teamprim_ENABLE_BENCHMARKS)
  add_subdirectory(perf_tests)
endif()
