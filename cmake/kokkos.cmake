# Provides Kokkos::kokkos and Kokkos_ENABLE_CUDA: a parent project's if there is one, otherwise an installation's.

include("${CMAKE_CURRENT_LIST_DIR}/kokkos_debian.cmake")

if(NOT TARGET Kokkos::kokkos)
  _teamprim_replace_unloadable_kokkos_targets()
  find_package(Kokkos CONFIG QUIET)
  if(NOT Kokkos_FOUND)
    message(FATAL_ERROR
      "teamprim needs Kokkos 3.4 or newer, and none was found. ${Kokkos_NOT_FOUND_MESSAGE}\n"
      "Pass -DKokkos_ROOT=<the folder Kokkos is installed in>, or define Kokkos::kokkos before adding teamprim. "
      "Without a Kokkos, run scripts/demo.sh or scripts/test.sh: they build one from Debian's sources.")
  endif()
  message(STATUS "teamprim: Kokkos ${Kokkos_VERSION} (${Kokkos_DEVICES}) from ${Kokkos_DIR}")
endif()

_teamprim_repair_kokkos_includes()
