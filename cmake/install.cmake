# The installed package, and the archive that cpack makes of it. The library is the same for every architecture.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/teamprim")

install(DIRECTORY src/teamprim DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(TARGETS teamprim EXPORT teamprim INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT teamprim NAMESPACE teamprim:: FILE teamprimTargets.cmake DESTINATION "${package_folder}")

# A dependency inside the checkout or the build folder will not outlive them, so it is not recorded.
function(_teamprim_lasting_folder folder result)
  cmake_path(IS_PREFIX PROJECT_SOURCE_DIR "${folder}" NORMALIZE in_source)
  cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${folder}" NORMALIZE in_build)
  if(NOT folder OR in_source OR in_build)
    set(folder "")
  endif()
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()
_teamprim_lasting_folder("${Kokkos_DIR}" kokkos_hint)
_teamprim_lasting_folder("${KokkosKernels_DIR}" kernels_hint)

set(generated "${PROJECT_BINARY_DIR}/package")
configure_file(cmake/teamprimConfig.cmake.in "${generated}/teamprimConfig.cmake" @ONLY)
# Every release keeps the interface of those before it.
write_basic_package_version_file("${generated}/teamprimConfigVersion.cmake" COMPATIBILITY AnyNewerVersion
                                 ARCH_INDEPENDENT)
install(FILES "${generated}/teamprimConfig.cmake" "${generated}/teamprimConfigVersion.cmake" cmake/kokkos.cmake
              cmake/kokkos_debian.cmake cmake/kokkos_kernels.cmake DESTINATION "${package_folder}")

install(DIRECTORY docs examples DESTINATION "${CMAKE_INSTALL_DATADIR}/teamprim")
install(FILES README.md DESTINATION "${CMAKE_INSTALL_DATADIR}/teamprim")
if(teamprim_ENABLE_EXAMPLES)
  foreach(program teamprim_md teamprim_row_filter teamprim_assembly)
    if(TARGET ${program})
      set_target_properties(${program} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
      install(TARGETS ${program})
    endif()
  endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME teamprim-${PROJECT_VERSION})
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "/build(-[^/]*)?/" "/__pycache__/")
  include(CPack)
endif()
