# A client of the static library links what it links.
include(CMakeFindDependencyMacro)
find_dependency(OpenMP COMPONENTS CXX)
find_dependency(fmt)
find_dependency(PNG)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/lightsout-targets.cmake)
