# Each test packages a fresh copy of teamprim in one way, and uses it from an outside project.

if(NOT Kokkos_DIR)
  message(STATUS "teamprim: the packaging tests are left out; they need an installed Kokkos")
  return()
endif()

set(ways moved archive subdirectory md_example complaints)
find_package(Git QUIET)
# GIT_FOUND says only that there is such a file.
if(GIT_VERSION_STRING)
  list(APPEND ways fetched)
else()
  message(STATUS "teamprim: leaving out the test of FetchContent: there is no git that works")
endif()

set(kernels "")
if(TARGET teamprim::sparse)
  set(kernels "${KokkosKernels_DIR}")
endif()

foreach(way IN LISTS ways)
  add_test(NAME package.${way}
           COMMAND "${CMAKE_COMMAND}" -Dway=${way} "-Dsource=${PROJECT_SOURCE_DIR}"
                   "-Dwork=${CMAKE_CURRENT_BINARY_DIR}/${way}" "-Dkokkos=${Kokkos_DIR}" "-Dkernels=${kernels}"
                   "-Dcompiler=${CMAKE_CXX_COMPILER}" "-Dgenerator=${CMAKE_GENERATOR}" "-Dgit=${GIT_EXECUTABLE}"
                   -Dversion=${PROJECT_VERSION} "-Dcpack=${CMAKE_CPACK_COMMAND}"
                   -P "${CMAKE_CURRENT_SOURCE_DIR}/use.cmake")
  set_tests_properties(package.${way} PROPERTIES LABELS package TIMEOUT 1200 COST 100
                                                 ENVIRONMENT "${_teamprim_test_environment}")
endforeach()
