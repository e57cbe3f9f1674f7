find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  message(STATUS "teamprim: leaving out the tests of the scripts: there is no Python 3.10 or newer that works")
  return()
endif()

add_test(NAME scripts.samples_are_current COMMAND "${Python3_EXECUTABLE}" "${PROJECT_SOURCE_DIR}/scripts/snippets.py")
add_test(NAME scripts.reference_is_whole COMMAND "${Python3_EXECUTABLE}" -B "${PROJECT_SOURCE_DIR}/scripts/reference.py")
set(suites scripts ci recipe reference)
if(Kokkos_DIR AND GTest_DIR)
  list(APPEND suites setup)
endif()
execute_process(COMMAND "${Python3_EXECUTABLE}" -c
                        "import matplotlib.backends.backend_svg, matplotlib.figure, matplotlib.style"
                RESULT_VARIABLE no_matplotlib ERROR_QUIET)
if(no_matplotlib)
  message(STATUS "teamprim: leaving out the test of the benchmarks' plots: "
                 "${Python3_EXECUTABLE} cannot import matplotlib")
else()
  list(APPEND suites plots)
endif()

foreach(suite IN LISTS suites)
  add_test(NAME scripts.${suite} COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py")
endforeach()
list(TRANSFORM suites PREPEND scripts. OUTPUT_VARIABLE tests)
set(environment "PYTHONPATH=${PROJECT_SOURCE_DIR}/scripts:$ENV{PYTHONPATH}" "TEST_KOKKOS=${Kokkos_DIR}"
                "TEST_GOOGLETEST=${GTest_DIR}" "TEST_COMPILER=${CMAKE_CXX_COMPILER}")
set_tests_properties(scripts.samples_are_current scripts.reference_is_whole ${tests}
                     PROPERTIES LABELS scripts TIMEOUT 1200 ENVIRONMENT "${environment}")
