# A client of the static library links what it links.
include(CMakeFindDependencyMacro)
find_dependency(OpenMP COMPONENTS CXX)
find_dependency(fmt)
find_dependency(PNG)
find_dependency(Threads)
# It is here only if the library was built with FLINT.
include(${CMAKE_CURRENT_LIST_DIR}/find_flint.cmake OPTIONAL RESULT_VARIABLE lightsout_needs_flint)
if(lightsout_needs_flint AND NOT TARGET lightsout::flint)
  set(lightsout_FOUND FALSE)
  set(lightsout_NOT_FOUND_MESSAGE "This build of lightsout needs FLINT 2.9 or later")
  return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/lightsout-targets.cmake)
