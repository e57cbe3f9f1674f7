add_library(teamprim_perf_host_peers OBJECT kokkos.cpp loops.cpp main.cpp)
target_link_libraries(teamprim_perf_host_peers PUBLIC teamprim_perf_harness)

add_executable(teamprim_perf_host teams.cpp tiles.cpp)
target_link_libraries(teamprim_perf_host PRIVATE teamprim_perf_host_peers teamprim::teamprim)
