# misuse.cpp compiles as it stands. Each test switches on one mistake in it, and expects one error with that message.

function(add_variant target)
  add_library(${target} OBJECT ${ARGN} misuse.cpp)
  target_include_directories(${target} PRIVATE ..)
  target_link_libraries(${target} PRIVATE teamprim::teamprim)
endfunction()

# After a failed static_assert IN_CLASS, Clang forgets the rest of the class, and more errors follow the message.
function(expect_error mistake message)
  set(target teamprim_misuse_${mistake})
  add_variant(${target} EXCLUDE_FROM_ALL)
  string(TOUPPER ${mistake} macro)
  target_compile_definitions(${target} PRIVATE ${macro})
  if(NOT _teamprim_has_gpu)
    target_compile_options(${target} PRIVATE -fsyntax-only
                           $<$<CXX_COMPILER_ID:Clang>:-Wno-unused-command-line-argument>)
  endif()
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  set(more OFF)
  if("IN_CLASS" IN_LIST ARGN AND CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    set(more ON)
  endif()
  add_test(NAME compile_errors.${mistake}
           COMMAND "${CMAKE_COMMAND}" "-Dbuild=${CMAKE_BINARY_DIR}" "-Dconfig=$<CONFIG>" -Dtarget=${target}
                   "-Dexpected=${message}" -Dmore=${more} -P "${CMAKE_CURRENT_SOURCE_DIR}/one_error.cmake")
  set_tests_properties(compile_errors.${mistake} PROPERTIES LABELS compile_errors RESOURCE_LOCK build_folder TIMEOUT 600
                                                            COST 50)
endfunction()

add_variant(teamprim_misuse_none)
expect_error(no_load_tag "teamprim: add Load<T> to the tags")
expect_error(no_scan_tag "teamprim: add Scan<T>, where T is the accumulator, to the tags")
expect_error(no_tag_in_plan "teamprim: add Sort<Key>, or Sort<Key, Value> for pairs, to the tags")
expect_error(too_much_scratch "teamprim: the listed primitives do not fit into level-0 scratch" IN_CLASS)
expect_error(too_large_a_tile "teamprim: a tile holds at most 2 MiB")
expect_error(unsupported_tiles "teamprim: only the Cuda, HIP, SYCL, OpenMP, Threads and Serial execution spaces" IN_CLASS)
expect_error(unsupported_rows "teamprim: only the Cuda, HIP, SYCL, OpenMP, Threads and Serial execution spaces" IN_CLASS)
expect_error(const_output "teamprim: an output cannot be const")
expect_error(const_row "teamprim: an output cannot be const")
expect_error(wrong_rank "teamprim: this call takes Views of rank 1")
expect_error(row_of_wrong_rank "teamprim: this call takes Views of rank 1")
expect_error(matrix_of_blocks "teamprim: this call takes a CrsMatrix, not a matrix of blocks")
expect_error(host_view_on_device "teamprim: this View lies in memory that the execution space cannot access")
if(Kokkos_ENABLE_CUDA AND NOT Kokkos_ENABLE_CUDA_CONSTEXPR AND NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  expect_error(std_pair_on_device "teamprim: a GPU cannot assign a std::pair or std::tuple")
endif()
