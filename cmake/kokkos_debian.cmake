# Debian's two Kokkos packages ship CMake targets that cannot be used as they are. Both functions leave a sound
# installation alone.

# libtrilinos-kokkos-dev: Kokkos::kokkos names an include folder that does not exist. The headers are in
# include/trilinos, above the folder of the library.
function(_teamprim_repair_kokkos_includes)
  if(NOT TARGET trilinos_kokkoscore)
    return()
  endif()
  get_target_property(named Kokkos::kokkos INTERFACE_INCLUDE_DIRECTORIES)
  get_target_property(library trilinos_kokkoscore IMPORTED_LOCATION_NONE)
  if(EXISTS "${named}" OR NOT library)
    return()
  endif()
  get_filename_component(headers "${library}/../../../include/trilinos" ABSOLUTE)
  if(EXISTS "${headers}/Kokkos_Core.hpp")
    set_property(TARGET Kokkos::kokkos PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${headers}")
  endif()
endfunction()

# libkokkos-dev: its targets file stops CMake, because it names two static libraries (both without code) that the
# package leaves out. That file does nothing when its targets exist, so they are defined here first.
function(_teamprim_replace_unloadable_kokkos_targets folder)
  get_filename_component(libraries "${folder}/../.." REALPATH)
  get_filename_component(headers "${libraries}/../../include/kokkos" ABSOLUTE)
  if(NOT EXISTS "${folder}/KokkosTargets-none.cmake" OR NOT EXISTS "${headers}/Kokkos_Core.hpp")
    return()
  endif()
  file(STRINGS "${folder}/KokkosTargets-none.cmake" named REGEX "libkokkosalgorithms\\.a")
  if(NOT named OR EXISTS "${libraries}/libkokkosalgorithms.a")
    return()
  endif()

  foreach(part kokkoscore kokkoscontainers)
    add_library(Kokkos::${part} SHARED IMPORTED)
    set_property(TARGET Kokkos::${part} PROPERTY IMPORTED_LOCATION "${libraries}/lib${part}.so")
  endforeach()
  foreach(part kokkosalgorithms kokkossimd kokkos)
    add_library(Kokkos::${part} INTERFACE IMPORTED)
  endforeach()
  target_include_directories(Kokkos::kokkoscore INTERFACE "${headers}")
  target_compile_features(Kokkos::kokkoscore INTERFACE cxx_std_20)
  target_link_libraries(Kokkos::kokkoscore INTERFACE "$<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>" ${CMAKE_DL_LIBS})
  foreach(part kokkoscontainers kokkosalgorithms kokkossimd)
    target_link_libraries(Kokkos::${part} INTERFACE Kokkos::kokkoscore)
    target_link_libraries(Kokkos::kokkos INTERFACE Kokkos::${part})
  endforeach()
endfunction()
