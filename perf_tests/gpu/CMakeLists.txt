add_library(teamprim_perf_gpu_peers OBJECT cases.cpp device.cpp main.cpp view_cases.cpp)
set_source_files_properties(view_cases.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # it shares names with cases.cpp

# add_peer(<name> <header> <source>...): a library of headers. Without it, the table shows that peer as absent.
function(add_peer name header)
  find_path(${name}_INCLUDE_DIR "${header}" HINTS ${${name}_ROOT} ENV ${name}_ROOT ENV ROCM_PATH ENV DPL_ROOT
            PATHS /opt/rocm PATH_SUFFIXES include)
  if(${name}_INCLUDE_DIR)
    target_sources(teamprim_perf_gpu_peers PRIVATE ${ARGN})
    target_include_directories(teamprim_perf_gpu_peers SYSTEM PRIVATE "${${name}_INCLUDE_DIR}")
  else()
    message(STATUS "teamprim: leaving out the ${name} peer; -D${name}_ROOT=<folder> names an installation")
  endif()
endfunction()

if(Kokkos_ENABLE_HIP)
  target_sources(teamprim_perf_gpu_peers PRIVATE vendor/hip.cpp)
  add_peer(rocPRIM rocprim/rocprim.hpp rocprim/sorts.cpp rocprim/streams.cpp)
elseif(Kokkos_ENABLE_SYCL)
  target_sources(teamprim_perf_gpu_peers PRIVATE vendor/sycl.cpp)
  add_peer(oneDPL oneapi/dpl/algorithm onedpl/sorts.cpp onedpl/streams.cpp)
else()
  target_sources(teamprim_perf_gpu_peers PRIVATE vendor/cuda.cpp
    cub/adjacent.cpp cub/exchange.cpp cub/histogram.cpp cub/load_store.cpp cub/radix_rank.cpp cub/reduce.cpp
    cub/run_length.cpp cub/scan.cpp cub/sort_keys.cpp cub/sort_pairs.cpp cub/sweep.cpp cub/warp_sort.cpp
    cub/view_segmented_sort.cpp cub/view_select.cpp cub/view_sort.cpp cub/view_streams.cpp cub/view_sums.cpp)
endif()
# Kokkos's team algorithms came with 4.2. Before that, the table shows these peers as absent.
if(NOT Kokkos_VERSION OR Kokkos_VERSION VERSION_GREATER_EQUAL 4.2)
  target_sources(teamprim_perf_gpu_peers PRIVATE kokkos/loops.cpp kokkos/sort.cpp kokkos/view_bin.cpp)
endif()
target_link_libraries(teamprim_perf_gpu_peers PUBLIC teamprim_perf_harness)

add_executable(teamprim_perf_gpu
  teamprim/adjacent.cpp teamprim/exchange.cpp teamprim/histogram.cpp teamprim/load_store.cpp teamprim/radix_rank.cpp
  teamprim/reduce.cpp teamprim/run_length.cpp teamprim/scan.cpp teamprim/select.cpp teamprim/sort_32.cpp
  teamprim/sort_64.cpp teamprim/sort_comparator.cpp teamprim/sort_pairs.cpp teamprim/top_k.cpp
  teamprim/team_pairs.cpp teamprim/team_sort.cpp teamprim/team_streams.cpp teamprim/team_top_k.cpp
  teamprim/view_bin.cpp teamprim/view_by_key.cpp teamprim/view_histogram.cpp teamprim/view_permute.cpp
  teamprim/view_reduce.cpp teamprim/view_run_length.cpp teamprim/view_scan.cpp teamprim/view_segmented.cpp
  teamprim/view_segmented_sort.cpp teamprim/view_select.cpp teamprim/view_sort.cpp)
target_link_libraries(teamprim_perf_gpu PRIVATE teamprim_perf_gpu_peers teamprim::teamprim)
target_compile_definitions(teamprim_perf_gpu PRIVATE PERF_ON_GPU)
add_applications(teamprim_perf_gpu)

# Without cuSPARSE, the table has no rows for this peer. CMake defines its target even if only the library is installed.
if(Kokkos_ENABLE_CUDA AND TARGET teamprim::sparse)
  find_package(CUDAToolkit QUIET)
  if(TARGET CUDA::cusparse)
    try_compile(cusparse_works "${CMAKE_CURRENT_BINARY_DIR}/probe" "${PROJECT_SOURCE_DIR}/scripts/probe/cusparse.cpp"
                LINK_LIBRARIES CUDA::cusparse)
  endif()
  if(TARGET CUDA::cusparse AND cusparse_works)
    target_sources(teamprim_perf_gpu PRIVATE ../sparse/cusparse.cpp)
    target_link_libraries(teamprim_perf_gpu PRIVATE CUDA::cusparse)
  else()
    message(STATUS "teamprim: leaving out the cuSPARSE peer: no program builds with cuSPARSE")
  endif()
endif()
