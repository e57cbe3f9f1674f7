# Runs `launcher` and `program` with the remaining arguments, and leaves the standard output in `output`.
function(expect status output_pattern error_pattern)
  execute_process(COMMAND ${launcher} "${program}" ${ARGN} RESULT_VARIABLE result OUTPUT_VARIABLE out ERROR_VARIABLE err)
  if(NOT result STREQUAL status OR NOT out MATCHES "${output_pattern}" OR NOT err MATCHES "${error_pattern}")
    message(SEND_ERROR "${launcher} teamprim_md ${ARGN}\nexpected status ${status}, output '${output_pattern}' and "
                       "error '${error_pattern}'\ngot status ${result}\n${out}${err}")
  endif()
  set(output "${out}" PARENT_SCOPE)
endfunction()

function(expect_same_files a b)
  file(READ ${a} first)
  file(READ ${b} second)
  if(NOT first STREQUAL second)
    message(SEND_ERROR "${a} and ${b} differ")
  endif()
endfunction()

# LAMMPS's rows, with the last three of their twelve digits left open.
set(head "Step Temp E_pair TotEng Press\n +0")
set(open "[0-9]*")
set(liquid_0 "${head} 0.724915539${open} -5.70936934${open} -4.62252697${open} 0.483362984${open}\n")
set(droplet_0 "${head} 0.626934036${open} -4.28834077${open} -3.34869688${open} 0.00403069783${open}\n")
set(liquid_100 " +100 0.707598474${open} -5.68312345${open} -4.62224400${open} 0.627680667${open}\n")
set(droplet_100 " +100 0.665299674${open} -4.35128006${open} -3.35413405${open} 0.00633009327${open}\n")
string(APPEND liquid_100 "Pairs: 76630\nRebuilds: 11\n")
string(APPEND droplet_100 "Pairs: 32613\nRebuilds: 10\n")

# The same with `every 20 check no`.
set(fixed_liquid_100 " +100 0.707590194${open} -5.68314303${open} -4.62227599${open} 0.627629090${open}\n")
set(fixed_droplet_100 " +100 0.665292886${open} -4.35126886${open} -3.35413303${open} 0.00633064850${open}\n")
string(APPEND fixed_liquid_100 "Pairs: 76655\nRebuilds: 5\n")
string(APPEND fixed_droplet_100 "Pairs: 32613\nRebuilds: 5\n")
