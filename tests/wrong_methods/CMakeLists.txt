# The command's own objects, linked once more with calls to its methods sent through wrappers.cpp.
# That takes a linker with --wrap, and the symbols that libstdc++ gives on 64 bits.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__GLIBCXX__ version LIGHTSOUT_HAS_LIBSTDCXX)
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT LIGHTSOUT_HAS_LIBSTDCXX
   OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8 OR CMAKE_INTERPROCEDURAL_OPTIMIZATION OR LIGHTSOUT_SHARED)
  message(STATUS "Methods cannot be wrapped here, so the tests that make --check fail are left out")
  return()
endif()

add_executable(lightsout_wrong wrappers.cpp $<TARGET_OBJECTS:lightsout_command>)
target_include_directories(lightsout_wrong PRIVATE ${PROJECT_SOURCE_DIR})
# Imported targets belong to the folder that found them.
find_package(Boost CONFIG REQUIRED COMPONENTS program_options)
find_package(Threads REQUIRED)
get_target_property(libraries lightsout_command LINK_LIBRARIES)
target_link_libraries(lightsout_wrong PRIVATE ${libraries})

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS wrappers.cpp)
file(READ wrappers.cpp source)
string(REGEX MATCHALL "_ZN[A-Za-z0-9_]+" symbols "${source}")
list(TRANSFORM symbols PREPEND "LINKER:--wrap=")
target_link_options(lightsout_wrong PRIVATE ${symbols})

add_dependencies(lightsout_tests lightsout_wrong)
set_property(SOURCE ../command/check_test.cpp TARGET_DIRECTORY lightsout_tests
             PROPERTY COMPILE_DEFINITIONS LIGHTSOUT_WRONG="$<TARGET_FILE:lightsout_wrong>")
