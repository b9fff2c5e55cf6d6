# Installs the command, with its MPI module, its manual and its completion.
install(TARGETS lightsout_command)
set(programs lightsout_command)
if(TARGET lightsout_mpi)
  install(TARGETS lightsout_mpi LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/lightsout)
  list(APPEND programs lightsout_mpi)
endif()
if(LIGHTSOUT_SHARED AND NOT DEFINED CMAKE_INSTALL_RPATH)
  file(RELATIVE_PATH path_to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(lightsout_command PROPERTIES INSTALL_RPATH
                        "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${path_to_library}")
endif()
if(NOT DEFINED CMAKE_INSTALL_RPATH_USE_LINK_PATH)
  # Libraries from outside the system's folders, as on a cluster, must still be found.
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()

install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/scripts/completion.bash RENAME lightsout
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# The man page comes from running the command, which a cross build cannot do. It is made while
# installing, so a build of the command alone is enough, and `sudo` leaves no file behind.
if(NOT CMAKE_CROSSCOMPILING)
  set(page ${PROJECT_BINARY_DIR}/lightsout.1)
  install(CODE "execute_process(COMMAND [[${PROJECT_SOURCE_DIR}/scripts/reference.sh]] --man
                                        [[$<TARGET_FILE:lightsout_command>]] [[${page}]]
                                COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(CODE "file(REMOVE [[${page}]])")
endif()
