# Installs the command, with its MPI module, its manual and its completion.
install(TARGETS lightsout_command)
set(programs lightsout_command)
if(TARGET lightsout_mpi)
  install(TARGETS lightsout_mpi LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/lightsout)
  list(APPEND programs lightsout_mpi)
endif()
if(NOT DEFINED CMAKE_INSTALL_RPATH_USE_LINK_PATH)
  # Libraries from outside the system's folders, as on a cluster, must still be found.
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()

install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/scripts/completion.bash RENAME lightsout
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# The man page comes from running the command, which a cross build cannot do.
if(NOT CMAKE_CROSSCOMPILING)
  set(reference ${PROJECT_SOURCE_DIR}/scripts/reference)
  add_custom_command(OUTPUT lightsout.1 VERBATIM
                     COMMAND ${reference}.sh --man $<TARGET_FILE:lightsout_command> lightsout.1
                     DEPENDS lightsout_command ${reference}.sh ${reference}.awk)
  add_custom_target(lightsout_man ALL DEPENDS lightsout.1)
  install(FILES ${PROJECT_BINARY_DIR}/lightsout.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
