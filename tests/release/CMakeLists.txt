# What release 0.1.0 promised its users. The data here came from that release, and never changes.
file(ARCHIVE_EXTRACT INPUT "${CMAKE_CURRENT_SOURCE_DIR}/headers.tar.gz"
     DESTINATION "${CMAKE_CURRENT_BINARY_DIR}/include")

# Linked by file, so that the libraries' targets cannot bring in today's headers.
add_executable(test_release_client client.c)
add_dependencies(test_release_client breadth_io_shared)
target_include_directories(test_release_client SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/include")
target_include_directories(test_release_client PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(test_release_client PRIVATE DATA_DIR="${PROJECT_SOURCE_DIR}/data")
target_link_libraries(test_release_client PRIVATE breadth_dependency::cmocka
  "$<TARGET_FILE:breadth_io_shared>" "$<TARGET_FILE:breadth_breadth_shared>")
set_target_properties(test_release_client PROPERTIES BUILD_RPATH "${PROJECT_BINARY_DIR}")
add_test(NAME release_client COMMAND test_release_client)

if(NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  breadth_script_test(release_files files.sh "LIBRARIES=${PROJECT_BINARY_DIR}")
endif()
