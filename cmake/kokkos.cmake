# Provides Kokkos::kokkos: the one that is already defined, or else an installation's. Sets _teamprim_problem to what
# went wrong, or to nothing. The installed package runs this file too.

include("${CMAKE_CURRENT_LIST_DIR}/kokkos_debian.cmake")

# The folder whose KokkosConfig.cmake find_package would load. Asking for a version that does not exist lists the
# candidates, in search order, without loading any.
function(_teamprim_locate_kokkos result)
  if(NOT EXISTS "${Kokkos_DIR}/KokkosConfig.cmake")
    find_package(Kokkos 9999 EXACT CONFIG QUIET HINTS ${_teamprim_kokkos_hint})
    list(POP_FRONT Kokkos_CONSIDERED_CONFIGS config)
    get_filename_component(Kokkos_DIR "${config}" DIRECTORY)
  endif()
  set(${result} "${Kokkos_DIR}" PARENT_SCOPE)
endfunction()

# Loading an installation that lacks its library would stop CMake, without a remedy.
function(_teamprim_find_missing_library folder result)
  file(GLOB files "${folder}/KokkosTargets-*.cmake")
  foreach(file IN LISTS files)
    file(STRINGS "${file}" lines REGEX "IMPORTED_LOCATION.*/lib[^/]*/libkokkoscore[^/]*\"")
    string(REGEX MATCH "libkokkoscore[^/\"]*" library "${lines}")
    if(library AND NOT EXISTS "${folder}/../../${library}")
      set(${result} "${library}" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Only for a target that names its include folders plainly; about others nothing can be said before the build.
function(_teamprim_find_missing_header result)
  if(NOT TARGET Kokkos::kokkoscore)
    return()
  endif()
  get_target_property(folders Kokkos::kokkoscore INTERFACE_INCLUDE_DIRECTORIES)
  foreach(folder IN LISTS folders)
    if(NOT IS_ABSOLUTE "${folder}" OR EXISTS "${folder}/Kokkos_Core.hpp")
      return()
    endif()
  endforeach()
  set(${result} Kokkos_Core.hpp PARENT_SCOPE)
endfunction()

set(_teamprim_problem "")
set(_teamprim_missing "")
if(NOT TARGET Kokkos::kokkos)
  _teamprim_locate_kokkos(_teamprim_folder)
  if(_teamprim_folder MATCHES "/lib[^/]*/cmake/Kokkos/?$")
    _teamprim_find_missing_library("${_teamprim_folder}" _teamprim_missing)
  endif()
  if(NOT _teamprim_missing)
    _teamprim_replace_unloadable_kokkos_targets("${_teamprim_folder}")
    find_package(Kokkos CONFIG QUIET HINTS ${_teamprim_kokkos_hint})
    _teamprim_find_missing_header(_teamprim_missing)
  endif()

  if(_teamprim_missing)
    set(_teamprim_problem "The Kokkos in ${_teamprim_folder} is broken: it lacks ${_teamprim_missing}.")
  elseif(NOT Kokkos_FOUND)
    set(_teamprim_problem "teamprim needs Kokkos 3.4 or newer, and none was found. ${Kokkos_NOT_FOUND_MESSAGE}")
  elseif(NOT TARGET Kokkos::kokkos)
    set(_teamprim_problem "The Kokkos in ${Kokkos_DIR} is broken: it does not define Kokkos::kokkos.")
  elseif(Kokkos_VERSION MATCHES "^([0-2]|3\\.[0-3])\\.")
    set(_teamprim_problem "teamprim needs Kokkos 3.4 or newer, and the one in ${Kokkos_DIR} is ${Kokkos_VERSION}.")
  endif()
endif()

if(_teamprim_problem)
  # Otherwise the cached folder would win over the remedy.
  unset(Kokkos_DIR CACHE)
  string(APPEND _teamprim_problem " Load its module, pass -DKokkos_ROOT=<the folder a working Kokkos is installed in>, "
                "or define Kokkos::kokkos before teamprim is added.")
else()
  _teamprim_repair_kokkos_includes()
endif()
