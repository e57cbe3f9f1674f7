find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  message(STATUS "teamprim: the tests of the manual's scripts are left out; they need Python 3.10")
  return()
endif()

add_test(NAME scripts.samples_are_current COMMAND "${Python3_EXECUTABLE}" "${PROJECT_SOURCE_DIR}/scripts/snippets.py")
add_test(NAME scripts.unit COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/scripts_test.py")
set(tests scripts.samples_are_current scripts.unit)

execute_process(COMMAND "${Python3_EXECUTABLE}" -c "import matplotlib" RESULT_VARIABLE no_matplotlib ERROR_QUIET)
if(no_matplotlib)
  message(STATUS "teamprim: the test of the benchmarks' plots is left out; it needs matplotlib")
else()
  add_test(NAME scripts.plots COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/plots_test.py")
  list(APPEND tests scripts.plots)
endif()
set_tests_properties(${tests} PROPERTIES LABELS scripts
                     ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/scripts:$ENV{PYTHONPATH}")
