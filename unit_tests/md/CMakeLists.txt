if(NOT TARGET teamprim_md)
  message(STATUS "teamprim: the tests of the md example are left out; they need teamprim_ENABLE_EXAMPLES")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
teamprim_add_test(md SOURCES ${sources} LIBRARIES teamprim_md_parts JOINED)
target_compile_definitions(teamprim_test_md PRIVATE "SAVED_RUNS=\"${CMAKE_CURRENT_SOURCE_DIR}/data/\"")

include("${PROJECT_SOURCE_DIR}/cmake/mpi.cmake")
set(environment OMP_PROC_BIND=false OMP_WAIT_POLICY=passive ${_teamprim_mpi_environment})
set(script "${CMAKE_COMMAND}" "-Dprogram=$<TARGET_FILE:teamprim_md>" "-Ddata=${PROJECT_SOURCE_DIR}/examples/md/data")

add_test(NAME md.command_line COMMAND ${script} -P "${CMAKE_CURRENT_SOURCE_DIR}/command_line.cmake")
set_tests_properties(md.command_line PROPERTIES LABELS md TIMEOUT 600 ENVIRONMENT "${environment};OMP_NUM_THREADS=2")

set(mpiexec "")
if(teamprim_ENABLE_MPI)
  set(mpiexec "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_PREFLAGS} ${MPIEXEC_NUMPROC_FLAG})
endif()
add_test(NAME md.exact COMMAND ${script} "-Dmpiexec=${mpiexec}" -P "${CMAKE_CURRENT_SOURCE_DIR}/exact.cmake")
set_tests_properties(md.exact PROPERTIES LABELS "md;long" TIMEOUT 1200 ENVIRONMENT "${environment}")

if(teamprim_ENABLE_MPI)
  foreach(ranks 1 2 3 4)
    set(launcher "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_NUMPROC_FLAG} ${ranks} ${MPIEXEC_PREFLAGS})
    add_test(NAME md.on_${ranks}_ranks
             COMMAND ${script} "-Dlauncher=${launcher}" -Dranks=${ranks} -P "${CMAKE_CURRENT_SOURCE_DIR}/ranks.cmake")
    set_tests_properties(md.on_${ranks}_ranks PROPERTIES LABELS "md;mpi" TIMEOUT 600 ENVIRONMENT "${environment}")
  endforeach()
else()
  message(STATUS "teamprim: the tests on several ranks are left out; they need teamprim_ENABLE_MPI")
endif()
