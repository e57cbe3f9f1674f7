# Passes if building a target gives exactly one error, and that error holds the expected text. With -Dmore=ON, other
# errors may follow it.
# cmake -Dbuild=<folder> -Dconfig=<build type> -Dtarget=<name> -Dexpected=<text> -P one_error.cmake
cmake_minimum_required(VERSION 3.21)

if(config)
  set(options --config "${config}")
endif()
set(ENV{LC_ALL} C)
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${build}" --target "${target}" ${options}
                RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)

# A semicolon would split an error in two.
string(REPLACE ";" "," output "${output}")
string(REGEX MATCHALL "error( #[0-9]+)?: [^\n]*" errors "${output}")
list(LENGTH errors count)
list(POP_FRONT errors first)
string(FIND "${first}" "${expected}" place)
if(status EQUAL 0 OR (count GREATER 1 AND NOT more) OR place EQUAL -1)
  message(FATAL_ERROR "Expected one error that says '${expected}', and got ${count}:\n${output}")
endif()
