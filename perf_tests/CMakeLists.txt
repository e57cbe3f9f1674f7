# teamprim_perf_host, and with a Kokkos for a GPU teamprim_perf_gpu. The method is described in harness/suite.hpp.
#
# The peers' sources do not see teamprim's headers, and each of ours includes only its own primitives, so that a change
# to the library recompiles little.

find_package(benchmark QUIET)
if(NOT TARGET benchmark::benchmark)
  message(FATAL_ERROR
    "teamprim's benchmarks need Google Benchmark, and none was found. Install it (Debian: libbenchmark-dev), or pass "
    "-Dbenchmark_ROOT=<the folder it is installed in>.")
endif()

find_package(nlohmann_json 3.9 QUIET)
if(NOT TARGET nlohmann_json::nlohmann_json)
  message(FATAL_ERROR
    "teamprim's benchmarks need nlohmann-json 3.9 or newer, and none was found. Install it (Debian: "
    "nlohmann-json3-dev), or pass -Dnlohmann_json_ROOT=<the folder it is installed in>.")
endif()

add_library(teamprim_perf_harness STATIC harness/case_runner.cpp harness/machine.cpp harness/report.cpp harness/suite.cpp)
target_include_directories(teamprim_perf_harness PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_features(teamprim_perf_harness PUBLIC cxx_std_17)
set(vendor_peer CUB)
if(Kokkos_ENABLE_HIP)
  set(vendor_peer rocPRIM)
elseif(Kokkos_ENABLE_SYCL)
  set(vendor_peer oneDPL)
endif()
target_compile_definitions(teamprim_perf_harness PUBLIC PERF_VENDOR_PEER="${vendor_peer}")
# Kokkos brings the compiler flags, the GPU architecture among them.
target_link_libraries(teamprim_perf_harness PUBLIC Kokkos::kokkos PRIVATE benchmark::benchmark nlohmann_json::nlohmann_json)

if(NOT TARGET teamprim_md_parts)
  add_subdirectory("${PROJECT_SOURCE_DIR}/examples/md" md_example EXCLUDE_FROM_ALL)
endif()

# Both programs compile sweep/, md/, particles/, shortcuts/, sums/ and sparse/, each for its own execution space.
function(add_applications program)
  set(top "${PROJECT_SOURCE_DIR}/perf_tests")
  target_sources(${program} PRIVATE "${top}/md/cases.cpp" "${top}/md/stock.cpp" "${top}/md/teamprim.cpp"
                                    "${top}/particles/cells.cpp" "${top}/particles/moves.cpp" "${top}/sums/cases.cpp"
                                    "${top}/shortcuts/cases.cpp" "${top}/sweep/cases.cpp" "${top}/sweep/teamprim.cpp")
  target_link_libraries(${program} PRIVATE teamprim_md_parts)
  if(TARGET teamprim::sparse)
    target_sources(${program} PRIVATE "${top}/sparse/cases.cpp" "${top}/sparse/kokkos_kernels.cpp"
                                      "${top}/sparse/problem.cpp" "${top}/sparse/teamprim.cpp")
    target_link_libraries(${program} PRIVATE teamprim::sparse)
  else()
    target_sources(${program} PRIVATE "${top}/sparse/absent.cpp")
  endif()
endfunction()

# With CMAKE_UNITY_BUILD, the namespace PERF_FILE gets another name in each of the joined files.
add_subdirectory(host)
set_target_properties(teamprim_perf_host teamprim_perf_host_peers PROPERTIES UNITY_BUILD_UNIQUE_ID PERF_FILE)
if(_teamprim_has_gpu)
  add_subdirectory(gpu)
  set_target_properties(teamprim_perf_gpu teamprim_perf_gpu_peers PROPERTIES UNITY_BUILD_UNIQUE_ID PERF_FILE)
endif()
if(NOT Kokkos_ENABLE_HIP AND NOT Kokkos_ENABLE_SYCL)
  add_subdirectory(grid)
endif()
