# Runs the example as a user does, from a folder outside its sources.
# cmake -Dprogram=<teamprim_md> -Ddata=<examples/md/data> -P command_line.cmake
cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/expect.cmake")

set(liquid "${liquid_0}Pairs: 76660\n")
set(droplet "${droplet_0}Pairs: 32198\n")

expect(0 "^Back end: [A-Za-z]+\nAtoms: 2048\n${liquid_0}${liquid_100}Time for reading: [0-9.]+ s\n.*neighbour lists" ".*")
expect(0 "${liquid_0}${fixed_liquid_100}" ".*" --rebuild-every 20)
expect(0 "Atoms: 16384\n.*Pairs: 613280\n" ".*" --replicate 2 --steps 0)
expect(0 "${liquid_0} +2 [^\n]*\n +3 [^\n]*\nPairs" ".*" --kokkos-disable-warnings --steps 3 --thermo 2)
expect(0 "${liquid}" "Kokkos ignores --kokkos-typo" --kokkos-typo --steps 0)
expect(0 "--kokkos-.*threads" ".*" --kokkos-help --steps 0)

expect(0 "^Usage: .*--data.*--cutoff.*--replicate.*--steps.*--thermo.*--rebuild-every.*--write.*--rdf.*--backend" "^$"
       --help)
if(NOT output MATCHES "one of: ([a-z, ]+) \\(default: ([a-z]+)\\)")
  message(FATAL_ERROR "--help lists no back end:\n${output}")
endif()
string(REPLACE ", " ";" backends "${CMAKE_MATCH_1}")
set(name_of_cuda Cuda)
set(name_of_hip HIP)
set(name_of_sycl SYCL)
set(name_of_threads Threads)
set(name_of_openmp OpenMP)
set(name_of_serial Serial)
foreach(backend IN LISTS backends)
  expect(0 "Back end: ${name_of_${backend}}\n.*${droplet}" ".*" --steps 0 --backend ${backend}
         "--data=${data}/droplet.data")
endforeach()

expect(2 "^$" "unknown option '--cutof'\nTry --help" --cutof 3)
expect(1 "^$" "no folder/x: cannot write the file: No such file" --write "no folder/x")
expect(1 "^$" "no such.data: cannot open the file: No such file" --data "no such.data")
expect(1 "^$" "data: this is a directory" --data "${data}")
expect(1 "^$" "teamprim_md:1: the file is binary" --data "${program}")
expect(1 "^$" "liquid.data:6: the box is too small for the cutoff.*--replicate 2" --cutoff 7)
expect(1 "^$" "--replicate 1000 gives 2048000000000 atoms, more than the limit" --replicate 1000)
if(EXISTS /proc/meminfo)
  expect(1 "^$" "GB of memory" --replicate 100 --cutoff 100)
endif()

# Writes the liquid with one change.
function(write_changed file from to)
  file(READ "${data}/liquid.data" text)
  string(REPLACE "${from}" "${to}" text "${text}")
  file(WRITE "${file}" "${text}")
endfunction()

write_changed("argon's copy.data" "Masses" "Pair Coeffs\n\n1 0.238 3.4\n\nMasses")
expect(1 "^$" "error: argon's copy.data:12: the pair coefficients '1 0.238 3.4' are not" --data "argon's copy.data")
write_changed(metal.data "timestep = 500" "timestep = 500, units = metal")
expect(1 "^$" "error: metal.data:1: the title says that the units are 'metal'" --data metal.data)

write_changed(helium.data "Masses" "Atom Type Labels\n\n1 4He\n\nMasses")
expect(1 "^$" "error: helium.data:12: --write would .* '4He'" --data helium.data --write helium.data)
expect(0 "${liquid}" ".*" --data helium.data --steps 0)
