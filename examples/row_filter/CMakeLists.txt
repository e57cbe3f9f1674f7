add_executable(teamprim_row_filter main.cpp)
target_link_libraries(teamprim_row_filter PRIVATE teamprim::teamprim)
