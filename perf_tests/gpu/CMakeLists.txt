add_library(teamprim_perf_gpu_peers OBJECT
  cases.cpp device.cpp main.cpp view_cases.cpp
  cub/adjacent.cpp cub/exchange.cpp cub/histogram.cpp cub/load_store.cpp cub/radix_rank.cpp cub/reduce.cpp
  cub/run_length.cpp cub/scan.cpp cub/sort_keys.cpp cub/sort_pairs.cpp cub/warp_sort.cpp
  cub/view_segmented_sort.cpp cub/view_select.cpp cub/view_sort.cpp cub/view_streams.cpp ../sweep/cub.cpp)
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
find_package(CUDAToolkit QUIET)
if(TARGET teamprim::sparse)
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
