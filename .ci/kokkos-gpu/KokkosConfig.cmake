# A Kokkos for a GPU that has headers and no library (see .ci/lib/gpu_kokkos.sh): objects compile, and nothing links.
set(Kokkos_DEVICES OPENMP SERIAL ${kokkos_device})
foreach(device IN LISTS Kokkos_DEVICES)
  set(Kokkos_ENABLE_${device} ON)
endforeach()
add_library(Kokkos::kokkos INTERFACE IMPORTED)
target_include_directories(Kokkos::kokkos INTERFACE "${kokkos_headers}")
target_compile_options(Kokkos::kokkos INTERFACE ${kokkos_options})
target_compile_features(Kokkos::kokkos INTERFACE cxx_std_20)
