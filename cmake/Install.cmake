# The libraries, headers and package files. The programs have their own rules, beside their code.
include(CMakePackageConfigHelpers)

set_target_properties(breadth_io_shared PROPERTIES INSTALL_RPATH "$ORIGIN")
install(TARGETS breadth_breadth_static breadth_breadth_shared breadth_io_static breadth_io_shared
        EXPORT breadth)
install(DIRECTORY include/breadth TYPE INCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs data TYPE DOC)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/breadth")
install(EXPORT breadth NAMESPACE breadth:: FILE breadthTargets.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(breadthConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/breadthConfig.cmake "${PROJECT_BINARY_DIR}/breadthConfigVersion.cmake"
        DESTINATION "${package_folder}")

# Paths are relative to the .pc file, so that `cmake --install --prefix` needs no new configuring.
function(breadth_pkg_config target description requires)
  get_target_property(name ${target} OUTPUT_NAME)
  get_target_property(flags ${target} BREADTH_LINK_FLAGS)
  list(JOIN flags " " flags)
  file(RELATIVE_PATH headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(cmake/breadth.pc.in ${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

breadth_pkg_config(breadth_breadth_static "${PROJECT_DESCRIPTION}" "")
breadth_pkg_config(breadth_io_static "File readers and writers for breadth"
                   "breadth = ${PROJECT_VERSION}")

if(BREADTH_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The breadth authors")
  set(CPACK_DEBIAN_UNSPECIFIED_DESCRIPTION
      "A command and C libraries for parallel breadth-first search of grid mazes,
string-rewriting rule sets and word ladders.")
  set(CPACK_STRIP_FILES ON)
  # breadth-mpi is a package of its own, so that breadth does not bring in MPI.
  set(CPACK_DEB_COMPONENT_INSTALL ON)
  set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_NAME breadth)
  set(CPACK_DEBIAN_MPI_DESCRIPTION "The breadth command across the ranks of an MPI job.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  # What linking with the static libraries needs.
  set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_SUGGESTS
      "libjudy-dev, libutf8proc-dev, libpng-dev, zlib1g-dev, libjpeg-dev, \
libgif-dev, libyaml-dev, libexif-dev, libtiff-dev, libnauty2-dev")
  include(CPack)
endif()
