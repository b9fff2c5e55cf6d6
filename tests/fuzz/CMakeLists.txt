# The libFuzzer targets, as a project of its own, since all of it needs Clang's instrumentation.
# scripts/fuzz.sh builds and runs them.
cmake_minimum_required(VERSION 3.22)
project(lightsout_fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../)

find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only -fno-omit-frame-pointer ${sanitizers})
add_compile_definitions(_GLIBCXX_ASSERTIONS LIGHTSOUT_VERSION="fuzz")
add_link_options(-fsanitize=fuzzer ${sanitizers})
include_directories(${root} ${root}core)

# Coverage of the kernels would only slow the search down, so they come before that option.
add_subdirectory(${root}kernels kernels)
add_compile_options(-fsanitize=fuzzer-no-link)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS support/*.cpp ${root}core/lightsout/*.cpp)
list(FILTER sources EXCLUDE REGEX "/core/lightsout/(.*/)?(cluster|sweeps|questions|reach|solve|modular)/")
list(APPEND sources ${root}core/lightsout/runs/detail/sweeps/row_filter.cpp
     ${root}core/lightsout/runs/detail/sweeps/long_sizes.cpp
     ${root}core/lightsout/questions/detail/big_counts.cpp)
file(GLOB modular_readers CONFIGURE_DEPENDS ${root}core/lightsout/modular/board*.cpp
     ${root}core/lightsout/modular/matrix_reader.cpp ${root}core/lightsout/modular/detail/*_boards.cpp
     ${root}core/lightsout/modular/detail/number_grid.cpp)
list(APPEND sources ${modular_readers})
add_library(readers STATIC ${sources} ${LIGHTSOUT_KERNEL_SET_OBJECTS}
            $<TARGET_OBJECTS:lightsout_kernels_dispatch>)
target_link_libraries(readers PUBLIC OpenMP::OpenMP_CXX fmt::fmt nlohmann_json::nlohmann_json PNG::PNG)

# Each targets/NAME.cpp is the target NAME, and starts from the files in seeds/NAME.
file(GLOB targets CONFIGURE_DEPENDS targets/*.cpp)
foreach(source ${targets})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE readers)
endforeach()
