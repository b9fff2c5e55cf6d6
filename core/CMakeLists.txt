# Headers under a detail/ folder are internal; the others are the library's interface.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS lightsout/*.cpp)
list(FILTER sources EXCLUDE REGEX "/cluster/mpi/[^/]*$|/core/lightsout/modular/")

# Long runs and exact counts of states need two more sets of headers. A parent project that lacks
# them still gets the rest of the library.
find_path(BOOST_INCLUDE_DIR boost/multiprecision/cpp_int.hpp)
find_path(XXHASH_INCLUDE_DIR xxhash.h)
if(BOOST_INCLUDE_DIR AND XXHASH_INCLUDE_DIR AND LIGHTSOUT_RUNS)
  set(headers ${BOOST_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
elseif(LIGHTSOUT_COMMAND)
  message(FATAL_ERROR "The command needs LIGHTSOUT_RUNS, and the headers of Boost and xxHash")
else()
  set(headers "")
  list(FILTER sources EXCLUDE REGEX "/lightsout/runs/|/(big_counts|counts|depths|unreachable|worst_case)[.]cpp$")
  message(STATUS "lightsout is built without runs/, counts.hpp, states.hpp and worst_case.hpp")
endif()

# The benchmarks show a gain from -O3 only in these folders, and mod K.
set(engine_sources ${sources})
list(FILTER engine_sources INCLUDE REGEX "/core/lightsout/(gf2|methods|minimal|nullity|puzzle)/")
list(REMOVE_ITEM sources ${engine_sources})
add_library(lightsout_engines OBJECT ${engine_sources})
target_include_directories(lightsout_engines PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}
                           ${PROJECT_SOURCE_DIR})
target_link_libraries(lightsout_engines PRIVATE OpenMP::OpenMP_CXX fmt::fmt)
target_compile_options(lightsout_engines PRIVATE $<$<CONFIG:Release>:-O3>)
lightsout_join_sources(lightsout_engines)

if(LIGHTSOUT_SHARED)
  set(kind SHARED)
else()
  set(kind STATIC)
endif()
add_library(lightsout ${kind} ${sources} ${LIGHTSOUT_KERNEL_SET_OBJECTS}
            $<TARGET_OBJECTS:lightsout_kernels_dispatch> $<TARGET_OBJECTS:lightsout_engines>)
add_library(lightsout::lightsout ALIAS lightsout)
target_compile_features(lightsout PUBLIC cxx_std_20)
target_include_directories(lightsout PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                     PRIVATE ${PROJECT_SOURCE_DIR})
# nlohmann-json is all headers, so the installed library does not need it.
target_link_libraries(lightsout PRIVATE OpenMP::OpenMP_CXX fmt::fmt
                      $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> PNG::PNG
                      Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(lightsout SYSTEM PRIVATE ${headers})
set_target_properties(lightsout PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
# iconv is part of the C library on Linux.
if(NOT Iconv_IS_BUILT_IN)
  target_link_libraries(lightsout PRIVATE ${Iconv_LIBRARIES})
  target_include_directories(lightsout SYSTEM PRIVATE ${Iconv_INCLUDE_DIRS})
endif()
lightsout_join_sources(lightsout)
target_compile_definitions(lightsout PRIVATE LIGHTSOUT_VERSION="${PROJECT_VERSION}")

# Lights with more than two states are a library of their own, so that only its clients need FLINT.
if(LIGHTSOUT_MODULAR AND headers)
  include(${PROJECT_SOURCE_DIR}/scripts/cmake/find_flint.cmake)
endif()
if(TARGET lightsout::flint AND LIGHTSOUT_MODULAR AND headers)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS lightsout/modular/*.cpp)
  add_library(lightsout_modular ${kind} ${sources})
  add_library(lightsout::modular ALIAS lightsout_modular)
  target_include_directories(lightsout_modular PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(lightsout_modular SYSTEM PRIVATE ${headers})
  target_link_libraries(lightsout_modular PUBLIC lightsout
                        PRIVATE lightsout::flint fmt::fmt PNG::PNG
                                $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
  set_target_properties(lightsout_modular PROPERTIES OUTPUT_NAME lightsout-modular
                        EXPORT_NAME modular VERSION ${PROJECT_VERSION}
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  # A parent project builds it only if it links it.
  if(NOT LIGHTSOUT_INSTALL)
    set_target_properties(lightsout_modular PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  target_compile_options(lightsout_modular PRIVATE $<$<CONFIG:Release>:-O3>)
  lightsout_join_sources(lightsout_modular)
elseif(LIGHTSOUT_COMMAND)
  message(FATAL_ERROR "The command needs LIGHTSOUT_MODULAR, and FLINT 2.9 or later (libflint-dev)")
else()
  message(STATUS "lightsout is built without modular/")
endif()
