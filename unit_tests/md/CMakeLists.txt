if(NOT TARGET teamprim_md)
  message(STATUS "teamprim: the tests of the md example are left out; they need teamprim_ENABLE_EXAMPLES")
  return()
endif()

teamprim_add_test(md SOURCES data_file_test.cpp neighbors_test.cpp options_test.cpp simulation_test.cpp
                  LIBRARIES teamprim_md_parts)

add_test(NAME md.command_line
         COMMAND "${CMAKE_COMMAND}" "-Dprogram=$<TARGET_FILE:teamprim_md>"
                 "-Ddata=${PROJECT_SOURCE_DIR}/examples/md/data" -P "${CMAKE_CURRENT_SOURCE_DIR}/command_line.cmake")
set_tests_properties(md.command_line PROPERTIES LABELS md TIMEOUT 600
                     ENVIRONMENT "OMP_NUM_THREADS=2;OMP_PROC_BIND=false;OMP_WAIT_POLICY=passive")
