# Read by CPack, to fill in the package's dependencies. Its own search would make MPI one of them,
# although the command loads its MPI module only under mpirun.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

# The Debian packages that hold the shared libraries of `binary`.
function(packages_needed binary result)
  # dpkg-shlibdeps insists on this file.
  set(folder ${CPACK_LIGHTSOUT_BINARIES}-shlibdeps)
  file(WRITE ${folder}/debian/control "")
  execute_process(COMMAND dpkg-shlibdeps -O ${binary} WORKING_DIRECTORY ${folder}
                  OUTPUT_VARIABLE output ERROR_VARIABLE errors OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT output MATCHES "^shlibs:Depends=(.+)")
    message(FATAL_ERROR "dpkg-shlibdeps, from dpkg-dev, failed on ${binary}\n${errors}")
  endif()
  set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

file(READ ${CPACK_LIGHTSOUT_BINARIES}-${CPACK_BUILD_CONFIG}.txt binaries)
list(POP_FRONT binaries command mpi_module)
packages_needed(${command} CPACK_DEBIAN_PACKAGE_DEPENDS)
# Only a program that links the library needs these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libfmt-dev, libpng-dev, libflint-dev")
if(mpi_module)
  packages_needed(${mpi_module} mpi_packages)
  string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", ${mpi_packages}, mpi-default-bin")
endif()
