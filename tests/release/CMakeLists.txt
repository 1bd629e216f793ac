# What users stored with a release. The data here came from that release, and never changes.
if(NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  breadth_script_test(release_files files.sh)
endif()
