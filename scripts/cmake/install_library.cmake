# Installs the library and its public headers, with a CMake package and a pkg-config file.
include(CMakePackageConfigHelpers)

install(TARGETS lightsout EXPORT lightsout-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
file(STRINGS ${PROJECT_SOURCE_DIR}/core/public_headers.txt headers)
foreach(header ${headers})
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${PROJECT_SOURCE_DIR}/core/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${folder})
endforeach()
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/CITATION.cff TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lightsout)
install(EXPORT lightsout-targets NAMESPACE lightsout:: DESTINATION ${package_folder})
write_basic_package_version_file(lightsout-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/lightsout-config.cmake
              ${PROJECT_BINARY_DIR}/lightsout-config-version.cmake DESTINATION ${package_folder})

# Paths start from the file's own place, since `cmake --install --prefix` may choose another prefix.
file(RELATIVE_PATH path_to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(LIGHTSOUT_LINKS_FLINT)
  set(flint_libraries "${FLINT_LIBRARY} ${GMP_LIBRARY}")
  install(FILES ${CMAKE_CURRENT_LIST_DIR}/find_flint.cmake DESTINATION ${package_folder})
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/lightsout.pc.in lightsout.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lightsout.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
