# This folder also builds alone, against an installed teamprim.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.21...3.31)
  project(teamprim_md LANGUAGES CXX)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_CXX_EXTENSIONS OFF)
  find_package(teamprim REQUIRED)
endif()

option(teamprim_ENABLE_MPI "Let the md example run on several MPI ranks" OFF)

find_package(Iconv REQUIRED)  # on Linux, a part of the C library

configure_file(default_data.hpp.in default_data.hpp @ONLY)

add_library(teamprim_md_kernels OBJECT system.cpp)
target_include_directories(teamprim_md_kernels PRIVATE .)
target_link_libraries(teamprim_md_kernels PRIVATE teamprim::teamprim)

# Everything but main() and MPI, so that the tests and the benchmarks can link it.
add_library(
  teamprim_md_parts STATIC
  $<TARGET_OBJECTS:teamprim_md_kernels>
  simulation.cpp
  checks.cpp
  input/data_file.cpp
  input/data_header.cpp
  input/line_reader.cpp
  input/options.cpp
  input/styles.cpp
  input/words.cpp
  kernels/domain.cpp
  memory.cpp
  output/formats.cpp
  output/whole_file.cpp
  ranks/resources.cpp
  replicate.cpp)
target_include_directories(teamprim_md_parts PUBLIC . "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(teamprim_md_parts PUBLIC teamprim::teamprim PRIVATE Iconv::Iconv)

# For --exact, all but the ordinary kernels round each operation as it is written. Clang is also HIP's compiler.
target_compile_options(teamprim_md_parts PRIVATE "$<$<CXX_COMPILER_ID:IntelLLVM>:-fp-model=precise;-Wno-overriding-option>"
                       $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang,IntelLLVM>:-ffp-contract=off>)
if(Kokkos_ENABLE_CUDA AND NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  target_compile_options(teamprim_md_parts PRIVATE --fmad=false)
endif()

add_executable(teamprim_md main.cpp)
target_link_libraries(teamprim_md PRIVATE teamprim_md_parts)

if(teamprim_ENABLE_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
  if(NOT MPI_CXX_FOUND)
    message(FATAL_ERROR "teamprim_ENABLE_MPI is on, but no MPI was found. Install one (Debian: libopenmpi-dev and "
                        "openmpi-bin), pass -DMPI_HOME=<the folder it is installed in>, or turn the option off.")
  endif()
  # A library of its own keeps MPI's flags from the other files.
  add_library(teamprim_md_ranks STATIC ranks/with_mpi.cpp)
  target_link_libraries(teamprim_md_ranks PRIVATE MPI::MPI_CXX)
else()
  add_library(teamprim_md_ranks STATIC ranks/without_mpi.cpp)
endif()
target_link_libraries(teamprim_md_ranks PRIVATE teamprim_md_parts)
target_link_libraries(teamprim_md PRIVATE teamprim_md_ranks)
