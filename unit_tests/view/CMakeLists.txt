file(GLOB sources CONFIGURE_DEPENDS *.cpp)
teamprim_add_test(view SOURCES ${sources})

# nvcc spends as long on each file's headers as on its kernels. Tools that read the compile commands need single files.
if(Kokkos_ENABLE_CUDA AND NOT CMAKE_EXPORT_COMPILE_COMMANDS)
  set_target_properties(teamprim_test_view PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
endif()
