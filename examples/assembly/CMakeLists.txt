if(NOT TARGET teamprim::sparse)
  message(STATUS "teamprim: the assembly example is left out; it needs Kokkos Kernels")
  return()
endif()

add_executable(teamprim_assembly main.cpp)
target_link_libraries(teamprim_assembly PRIVATE teamprim::sparse)
