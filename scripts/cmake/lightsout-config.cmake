# The library is static, so a client links what it links.
include(CMakeFindDependencyMacro)
find_dependency(OpenMP COMPONENTS CXX)
find_dependency(fmt)
find_dependency(PNG)

include(${CMAKE_CURRENT_LIST_DIR}/lightsout-targets.cmake)
