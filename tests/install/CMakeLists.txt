foreach(check files find_package pkg_config fetch_content deb)
  add_test(NAME install_${check} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/install.sh" ${check}
           "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}" "${CMAKE_INSTALL_LIBDIR}")
  # Installing writes a manifest in the build folder, so they take turns.
  set_tests_properties(install_${check} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77
                                                   RESOURCE_LOCK install)
endforeach()
