configure_file(default_data.hpp.in default_data.hpp @ONLY)

# Everything but main(), so that the tests can link it.
add_library(
  teamprim_md_parts STATIC
  checks.cpp
  input/data_file.cpp
  input/data_header.cpp
  input/line_reader.cpp
  input/options.cpp
  input/words.cpp
  memory.cpp
  simulation.cpp)
target_include_directories(teamprim_md_parts PUBLIC . "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(teamprim_md_parts PUBLIC teamprim::teamprim)

add_executable(teamprim_md main.cpp)
target_link_libraries(teamprim_md PRIVATE teamprim_md_parts)
