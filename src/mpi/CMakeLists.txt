add_executable(breadth-mpi batch.c main.c order.c scheduler.c search.c transport.c worker.c)
target_link_libraries(breadth-mpi PRIVATE breadth_cli MPI::MPI_C)
set_target_properties(breadth-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
install(TARGETS breadth-mpi RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}" COMPONENT mpi)
