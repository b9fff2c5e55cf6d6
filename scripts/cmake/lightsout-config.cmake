# A client of the static library links what it links.
include(CMakeFindDependencyMacro)
find_dependency(OpenMP COMPONENTS CXX)
find_dependency(fmt)
find_dependency(PNG)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/lightsout-targets.cmake)

# FLINT is looked for only when the component is asked for.
if("modular" IN_LIST lightsout_FIND_COMPONENTS)
  include(${CMAKE_CURRENT_LIST_DIR}/find_flint.cmake OPTIONAL)
  set(lightsout_modular_FOUND FALSE)
  if(TARGET lightsout::flint)
    include(${CMAKE_CURRENT_LIST_DIR}/lightsout-modular-targets.cmake)
    set(lightsout_modular_FOUND TRUE)
  elseif(lightsout_FIND_REQUIRED_modular)
    set(lightsout_FOUND FALSE)
    set(lightsout_NOT_FOUND_MESSAGE
        "The component modular needs FLINT 2.9 or later, and a lightsout that was built with it")
  endif()
endif()
