# A short loop that happens to straddle two cache lines can run at half its speed, on either side of a comparison.
add_compile_options($<$<CXX_COMPILER_ID:GNU,Clang>:-falign-loops=64>)

add_library(teamprim_perf_host_peers OBJECT kokkos.cpp loops.cpp main.cpp view_kokkos.cpp view_loops.cpp
                                            ../sweep/standard.cpp)
target_link_libraries(teamprim_perf_host_peers PUBLIC teamprim_perf_harness)

# Highway (Debian: libhwy-dev) is optional. Without it, the table shows this peer as absent.
find_package(hwy CONFIG QUIET)
if(TARGET hwy::hwy_contrib)
  target_sources(teamprim_perf_host_peers PRIVATE view_highway.cpp)
  target_link_libraries(teamprim_perf_host_peers PUBLIC hwy::hwy_contrib hwy::hwy)
endif()

add_executable(teamprim_perf_host teams.cpp tiles.cpp views.cpp)
target_link_libraries(teamprim_perf_host PRIVATE teamprim_perf_host_peers teamprim::teamprim)
add_applications(teamprim_perf_host)
