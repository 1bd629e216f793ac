# The flags in ranks.sh are Open MPI's. Sanitizers would report on its insides, not on ours.
find_program(BREADTH_MPIRUN mpirun.openmpi)
if(BREADTH_MPIRUN AND NOT BREADTH_SANITIZE AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  foreach(topic batches searches)
    breadth_script_test(mpi_${topic} ${topic}.sh "MPIRUN=${BREADTH_MPIRUN}"
                        "BREADTH_MPI=$<TARGET_FILE:breadth-mpi>")
  endforeach()
elseif(NOT BREADTH_MPIRUN)
  message(WARNING "breadth-mpi will not be tested: mpirun.openmpi was not found. Install "
                  "openmpi-bin, or set BREADTH_MPIRUN to Open MPI's mpirun.")
else()
  message(STATUS "breadth-mpi is not tested under sanitizers or emulation")
endif()
