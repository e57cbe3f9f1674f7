set(sources kernel_test.cpp order_test.cpp reduce_test.cpp weights_test.cpp)

# The oracle of the exact sums is Python's fractions.
find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(Python3_FOUND)
  set(cases "${CMAKE_CURRENT_BINARY_DIR}/exact_cases.inc")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS exact_cases.py)
  execute_process(COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/exact_cases.py" "${cases}.new"
                  COMMAND_ERROR_IS_FATAL ANY)
  file(COPY_FILE "${cases}.new" "${cases}" ONLY_IF_DIFFERENT)
  list(APPEND sources exact_test.cpp exact_segments_test.cpp)
else()
  message(STATUS "teamprim: leaving out the tests of exact sums: there is no Python 3.10 or newer that works")
endif()

teamprim_add_test(floats SOURCES ${sources} JOINED)
target_include_directories(teamprim_test_floats PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
