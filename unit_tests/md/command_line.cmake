# Runs the example as a user does, from a folder outside its sources.
# cmake -Dprogram=<teamprim_md> -Ddata=<examples/md/data> -P command_line.cmake
cmake_minimum_required(VERSION 3.21)

# Runs the program with the remaining arguments, and leaves its standard output in `output`.
function(expect status output_pattern error_pattern)
  execute_process(COMMAND "${program}" ${ARGN} RESULT_VARIABLE result OUTPUT_VARIABLE out ERROR_VARIABLE err)
  if(NOT result STREQUAL status OR NOT out MATCHES "${output_pattern}" OR NOT err MATCHES "${error_pattern}")
    message(SEND_ERROR "teamprim_md ${ARGN}\nexpected status ${status}, output '${output_pattern}' and error "
                       "'${error_pattern}'\ngot status ${result}\n${out}${err}")
  endif()
  set(output "${out}" PARENT_SCOPE)
endfunction()

# LAMMPS's rows, with the last two of their twelve digits left open.
set(head "Step Temp E_pair TotEng Press\n +0")
set(open "[0-9][0-9]")
set(liquid "${head} 0.7249155395${open} -5.709369342${open} -4.622526976${open} 0.4833629848${open}\nPairs: 76660\n")
set(droplet "${head} 0.6269340365${open} -4.288340772${open} -3.348696884${open} 0.004030697834${open}\nPairs: 32198\n")

expect(0 "^Back end: [A-Za-z]+\nAtoms: 2048\n${liquid}Time for reading: [0-9.]+ s\n.*neighbour lists" ".*")
expect(0 "Atoms: 16384\n.*Pairs: 613280\n" ".*" --replicate 2 --steps 0)
expect(0 "${liquid}" ".*" --kokkos-disable-warnings)
expect(0 "${liquid}" "Kokkos ignores --kokkos-typo" --kokkos-typo)
expect(0 "--kokkos-.*threads" ".*" --kokkos-help)

expect(0 "^Usage: .*--data.*--cutoff.*--replicate.*--steps.*--backend" "^$" --help)
if(NOT output MATCHES "one of: ([a-z, ]+) \\(default: ([a-z]+)\\)")
  message(FATAL_ERROR "--help lists no back end:\n${output}")
endif()
string(REPLACE ", " ";" backends "${CMAKE_MATCH_1}")
set(name_of_cuda Cuda)
set(name_of_openmp OpenMP)
set(name_of_serial Serial)
foreach(backend IN LISTS backends)
  expect(0 "Back end: ${name_of_${backend}}\n.*${droplet}" ".*" --backend ${backend} "--data=${data}/droplet.data")
endforeach()

expect(2 "^$" "unknown option '--cutof'\nTry --help" --cutof 3)
expect(2 "^$" "--steps needs the value 0" --steps 100)
expect(1 "^$" "no such.data: cannot open the file: No such file" --data "no such.data")
expect(1 "^$" "data: this is a directory" --data "${data}")
expect(1 "^$" "teamprim_md:1: the file is binary" --data "${program}")
expect(1 "^$" "liquid.data:6: the box is too small for the cutoff.*--replicate 2" --cutoff 7)
expect(1 "^$" "--replicate 1000 gives 2048000000000 atoms, more than the limit" --replicate 1000)
if(EXISTS /proc/meminfo)
  expect(1 "^$" "GB of memory" --replicate 100 --cutoff 100)
endif()

file(READ "${data}/liquid.data" text)
string(REPLACE "Masses" "Pair Coeffs\n\n1 0.238 3.4\n\nMasses" text "${text}")
file(WRITE "argon's copy.data" "${text}")
expect(0 "${liquid}" "warning: argon's copy.data:12: the pair coefficients '1 0.238 3.4' are ignored"
       --data "argon's copy.data")
