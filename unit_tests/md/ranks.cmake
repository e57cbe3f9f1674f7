# Runs the example under MPI.
# cmake "-Dlauncher=<mpiexec;-n;N>" -Dranks=<N> -Dprogram=<teamprim_md> -Ddata=<examples/md/data> -P ranks.cmake
cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/expect.cmake")

expect(0 "${liquid_0}${liquid_100}" ".*")
expect(0 "${liquid_0}${fixed_liquid_100}" ".*" --rebuild-every 20)
expect(0 "${droplet_0}${fixed_droplet_100}" ".*" --rebuild-every 20 --data "${data}/droplet.data")
set(name on_${ranks}_ranks)
foreach(run 1 2)
  expect(0 "${droplet_0}${droplet_100}" ".*" --data "${data}/droplet.data" --write ${name}.${run}.data
         --rdf ${name}.${run}.rdf)
endforeach()
expect_same_files(${name}.1.data ${name}.2.data)
expect_same_files(${name}.1.rdf ${name}.2.rdf)

# Two atoms fly through a long box, so that every rank in turn owns both, and mostly none.
set(header "two atoms\n2 atoms\n1 atom types\n0 40 xlo xhi\n0 6 ylo yhi\n0 6 zlo zhi\nMasses\n1 1\nAtoms\n")
file(WRITE ${name}.data "${header}1 1 1 1 1\n2 1 1 3.625 1\nVelocities\n1 50 0 0\n2 50 0 0\n")
set(owners "Ranks: ${ranks}, with 0 to 2 atoms each\n")
if(ranks EQUAL 1)
  set(owners "")
endif()
expect(0 "Atoms: 2\n${owners}.*Pairs: 1\nRebuilds: 200\n" ".*" --data ${name}.data --steps 200 --write ${name}.data)
file(READ ${name}.data text)
if(NOT text MATCHES "\n1 1 11 1 1 1 0 0\n2 1 11 3.625 1 1 0 0\n")
  message(SEND_ERROR "The atoms did not fly once through the box:\n${text}")
endif()

if(ranks GREATER 1)
  file(WRITE ${name}.data "${header}1 1 1 1 1\n2 1 1.01 1 1\n")
  string(REPEAT "error on rank [0-9]: the run has blown up by step 1: atom 2 is lost.*" ${ranks} everywhere)
  expect(1 "${head}" "${everywhere}" --data ${name}.data)
  string(REPLACE "step 1" "step 20" everywhere "${everywhere}")
  expect(1 "${head}" "${everywhere}" --data ${name}.data --rebuild-every 20)
  file(WRITE ${name}.data "${header}1 1 1 1 1\n2 1 3 1 1\nPair Coeffs\n1 1 1 2\n")
  expect(1 "^$" "data:13: the pair coefficients have the cutoff 2," --data ${name}.data)
  expect(1 "^$" "no such.data: cannot open the file" --data "no such.data")
endif()
