# teamprim_grid, for the default execution space: CUDA against CUB, or the host against the standard library.
set(teamprim_GRID_ITEMS u8 u16 u32 u64 f32 f64 struct12 struct16 struct32 struct96
    CACHE STRING "The item types for which teamprim_grid is built")
option(teamprim_GRID_VIEWS_ONLY "Build teamprim_grid without strided and lazy inputs and custom functors" OFF)

add_executable(teamprim_grid contest.cpp job.cpp main.cpp report.cpp ../harness/machine.cpp)
target_link_libraries(teamprim_grid PRIVATE teamprim_perf_harness nlohmann_json::nlohmann_json)
if(Kokkos_ENABLE_CUDA)
  target_sources(teamprim_grid PRIVATE ../gpu/vendor/cuda.cpp)
else()
  add_compile_options($<$<CXX_COMPILER_ID:GNU,Clang>:-falign-loops=64>)
endif()

if(TARGET teamprim::sparse)
  add_library(teamprim_grid_sparse OBJECT sparse.cpp)
  target_link_libraries(teamprim_grid_sparse PRIVATE teamprim_perf_harness teamprim::sparse)
  target_link_libraries(teamprim_grid PRIVATE teamprim_grid_sparse)
endif()

foreach(item IN LISTS teamprim_GRID_ITEMS)
  add_library(teamprim_grid_${item} OBJECT calls/bins.cpp calls/row_loops.cpp calls/rows.cpp calls/runs.cpp
                                           calls/segments.cpp calls/selects.cpp calls/sorts.cpp calls/streams.cpp
                                           calls/tables.cpp calls/tiles.cpp)
  target_compile_definitions(teamprim_grid_${item} PRIVATE GRID_ITEM=${item}
                             $<$<BOOL:${teamprim_GRID_VIEWS_ONLY}>:GRID_VIEWS_ONLY>)
  target_link_libraries(teamprim_grid_${item} PRIVATE teamprim_perf_harness teamprim::teamprim)
  target_link_libraries(teamprim_grid PRIVATE teamprim_grid_${item})
endforeach()
