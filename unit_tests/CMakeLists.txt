# Each folder here that holds .cpp files becomes the program teamprim_test_<folder>, unless it has a CMakeLists.txt of
# its own. instantiate/ is compiled and never run.

include("${PROJECT_SOURCE_DIR}/cmake/testing.cmake")

file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.cpp */CMakeLists.txt)
list(TRANSFORM files REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)

foreach(folder IN LISTS folders)
  set(sources ${files})
  list(FILTER sources INCLUDE REGEX "^${folder}/")
  if("${folder}/CMakeLists.txt" IN_LIST sources)
    add_subdirectory(${folder})
  elseif(folder STREQUAL "instantiate")
    add_library(teamprim_instantiate OBJECT ${sources})
    target_include_directories(teamprim_instantiate PRIVATE .)
    target_link_libraries(teamprim_instantiate PRIVATE teamprim::teamprim)
    # A unity build joins the files that share the most.
    set_target_properties(teamprim_instantiate PROPERTIES UNITY_BUILD_MODE GROUP)
    set_source_files_properties(instantiate/team.cpp instantiate/sorts.cpp PROPERTIES UNITY_GROUP rows)
    set_source_files_properties(instantiate/view.cpp instantiate/sparse.cpp PROPERTIES UNITY_GROUP views)
    # On the host, the tests have compiled all of this already. Tools that read the compile commands still see it.
    if(NOT _teamprim_has_gpu)
      set_target_properties(teamprim_instantiate PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
  else()
    teamprim_add_test(${folder} SOURCES ${sources} JOINED)
  endif()
endforeach()
