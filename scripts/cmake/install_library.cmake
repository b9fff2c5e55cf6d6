# Installs the library and its public headers, with a CMake package and a pkg-config file.
include(CMakePackageConfigHelpers)

install(TARGETS lightsout EXPORT lightsout-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/lightsout TYPE INCLUDE
        FILES_MATCHING PATTERN *.hpp PATTERN detail EXCLUDE PATTERN modular EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/CITATION.cff TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lightsout)
install(EXPORT lightsout-targets NAMESPACE lightsout:: DESTINATION ${package_folder})
write_basic_package_version_file(lightsout-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/lightsout-config.cmake
              ${PROJECT_BINARY_DIR}/lightsout-config-version.cmake DESTINATION ${package_folder})

# Paths start from the file's own place, since `cmake --install --prefix` may choose another prefix.
file(RELATIVE_PATH path_to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/lightsout.pc.in lightsout.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lightsout.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# An export of its own, which a client without FLINT never loads.
if(TARGET lightsout_modular)
  install(TARGETS lightsout_modular EXPORT lightsout-modular-targets)
  install(EXPORT lightsout-modular-targets NAMESPACE lightsout:: DESTINATION ${package_folder})
  install(FILES ${CMAKE_CURRENT_LIST_DIR}/find_flint.cmake DESTINATION ${package_folder})
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/lightsout/modular
          DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/lightsout
          FILES_MATCHING PATTERN *.hpp PATTERN detail EXCLUDE)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/lightsout-modular.pc.in lightsout-modular.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/lightsout-modular.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  if(LIGHTSOUT_SHARED AND NOT DEFINED CMAKE_INSTALL_RPATH)
    set_target_properties(lightsout_modular PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON INSTALL_RPATH
                          "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
  endif()
endif()
