cmake_minimum_required(VERSION 3.22)
project(lightsout VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Exact linear algebra over GF(2) for Lights Out and its relatives")

option(LIGHTSOUT_TESTS "Build the tests, where Catch2 is found" ${PROJECT_IS_TOP_LEVEL})
option(LIGHTSOUT_BENCHMARKS "Build the benchmarks (needs Google Benchmark, M4RI and NTL)" OFF)
option(LIGHTSOUT_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
                    -fno-semantic-interposition $<$<BOOL:${LIGHTSOUT_WERROR}>:-Werror>)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # These misfire inside std::string and std::optional.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

add_subdirectory(kernels)
add_subdirectory(core)
add_subdirectory(experiments)

if(LIGHTSOUT_TESTS)
  find_package(Catch2 QUIET)
  if(Catch2_FOUND)
    enable_testing()
    add_subdirectory(tests)
  else()
    message(STATUS "Catch2 was not found, so the tests are left out")
  endif()
endif()

if(LIGHTSOUT_BENCHMARKS)
  add_subdirectory(bench)
endif()
