add_executable(breadth-mpi main.c wire.c order.c share.c dealer.c hand.c span.c)
target_link_libraries(breadth-mpi PRIVATE breadth_cli MPI::MPI_C)
set_target_properties(breadth-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
install(TARGETS breadth-mpi RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}" COMPONENT mpi)
