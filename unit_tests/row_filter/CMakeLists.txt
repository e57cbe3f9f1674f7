if(NOT TARGET teamprim_row_filter)
  message(STATUS "teamprim: the test of the row_filter example is left out; it needs teamprim_ENABLE_EXAMPLES")
  return()
endif()

# The example fails when its two results differ.
add_test(NAME row_filter COMMAND teamprim_row_filter)
set_tests_properties(row_filter PROPERTIES LABELS row_filter TIMEOUT 600
                     ENVIRONMENT "OMP_NUM_THREADS=2;OMP_PROC_BIND=false;OMP_WAIT_POLICY=passive")
