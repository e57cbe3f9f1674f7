file(GLOB sources CONFIGURE_DEPENDS *.cpp)
teamprim_add_test(view SOURCES ${sources})

# The files share most of their headers and View types, which compile once if they are joined. Tools that read the
# compile commands need them apart.
if(NOT CMAKE_EXPORT_COMPILE_COMMANDS)
  set_target_properties(teamprim_test_view PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
endif()
