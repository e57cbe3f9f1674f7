# Sets _teamprim_kernels to the target of Kokkos Kernels, or to nothing. The installed package runs this file too.
#
# It has to be built on the same Kokkos. So it is taken from the parent project, from where the user points, or from
# beside that Kokkos, and never just because the system has one.

macro(_teamprim_choose_kernels_target)
  set(_teamprim_kernels "")
  # Trilinos and Debian have names of their own for it.
  foreach(_teamprim_name trilinos_kokkoskernels kokkoskernels KokkosKernels::kokkoskernels Kokkos::kokkoskernels)
    if(TARGET ${_teamprim_name})
      set(_teamprim_kernels ${_teamprim_name})
    endif()
  endforeach()
endmacro()

_teamprim_choose_kernels_target()
get_target_property(_teamprim_imported Kokkos::kokkos IMPORTED)
if(NOT _teamprim_kernels AND _teamprim_imported AND Kokkos_DIR)
  if(NOT Kokkos_DIR STREQUAL "${_teamprim_kokkos_hint}")
    set(_teamprim_kernels_hint "")
  endif()
  find_package(KokkosKernels CONFIG QUIET HINTS "${Kokkos_DIR}/../KokkosKernels" ${_teamprim_kernels_hint}
               NO_SYSTEM_ENVIRONMENT_PATH NO_CMAKE_PACKAGE_REGISTRY NO_CMAKE_SYSTEM_PATH)
  _teamprim_choose_kernels_target()
endif()
