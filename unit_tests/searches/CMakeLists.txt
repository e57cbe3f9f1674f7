if(NOT TARGET teamprim_nearest_neighbors)
  message(STATUS "teamprim: the tests of the searches are left out; they need teamprim_ENABLE_EXAMPLES")
  return()
endif()

# Each example fails when its result differs from that of a plain loop.
foreach(example nearest_neighbors breadth_first)
  add_test(NAME searches.${example} COMMAND teamprim_${example})
  set_tests_properties(searches.${example} PROPERTIES LABELS searches TIMEOUT 600
                                                      ENVIRONMENT "${_teamprim_test_environment}")
endforeach()
