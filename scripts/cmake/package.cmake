# CPack's settings: a Debian package, and a source archive.
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The lightsout developers")
set(CPACK_PACKAGE_DESCRIPTION "Makes tables of kernel dimensions, solves boards with a proof either
way, finds the fewest presses, and searches state spaces. Holds the
command, and the C++ library with its headers.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)

set(CPACK_GENERATOR DEB)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/debian_dependencies.cmake)
set(CPACK_LIGHTSOUT_BINARIES ${PROJECT_BINARY_DIR}/binaries)
set(binaries $<TARGET_FILE:lightsout_command>)
if(TARGET lightsout_mpi)
  list(APPEND binaries $<TARGET_FILE:lightsout_mpi>)
endif()
file(GENERATE OUTPUT ${CPACK_LIGHTSOUT_BINARIES}-$<CONFIG>.txt CONTENT "${binaries}")
set(CPACK_BUILD_CONFIG ${CMAKE_BUILD_TYPE})

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME lightsout-${PROJECT_VERSION})
# Anchored, since the checkout itself may lie under a folder named build.
string(REGEX REPLACE "[][.*+?^$()|]" "\\\\\\0" source "${PROJECT_SOURCE_DIR}")
string(REGEX REPLACE "[][.*+?^$()|]" "\\\\\\0" binary "${PROJECT_BINARY_DIR}")
set(CPACK_SOURCE_IGNORE_FILES "^${source}/(build[^/]*|\\.git)(/|$)" "^${binary}(/|$)"
    "/(__pycache__|\\.pytest_cache|\\.mypy_cache|node_modules|_CPack_Packages)(/|$)"
    "/perf\\.data"
    "/lightsout[-_][0-9][^/]*\\.(deb|tar\\.gz)$")

include(CPack)
