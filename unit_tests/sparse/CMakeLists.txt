if(NOT TARGET teamprim::sparse)
  message(STATUS "teamprim: the sparse tests are left out; they need Kokkos Kernels")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
teamprim_add_test(sparse SOURCES ${sources} LIBRARIES teamprim::sparse JOINED)
target_include_directories(teamprim_test_sparse PRIVATE "${PROJECT_SOURCE_DIR}/perf_tests")

if(TARGET teamprim_assembly)
  # CTest ignores the exit status of a test whose output it matches.
  add_test(NAME sparse.assembly COMMAND teamprim_assembly)
  add_test(NAME sparse.assembly_output COMMAND teamprim_assembly)
  set_tests_properties(sparse.assembly sparse.assembly_output PROPERTIES LABELS sparse
                       ENVIRONMENT "${_teamprim_test_environment}")
  set_tests_properties(sparse.assembly_output PROPERTIES
                       PASS_REGULAR_EXPRESSION "40401 rows, 361201 entries\nThe energy of u = x y is 0.6666666666")
endif()
