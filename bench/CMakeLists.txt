find_package(benchmark REQUIRED)
find_library(M4RI_LIBRARY m4ri REQUIRED)
find_library(NTL_LIBRARY ntl REQUIRED)
set(LIGHTSOUT_NTL "" CACHE PATH "Where scripts/build_ntl.sh put the NTL to compare with")
if(LIGHTSOUT_NTL)
  include_directories(SYSTEM ${LIGHTSOUT_NTL}/include)
  set(NTL_LIBRARY ${LIGHTSOUT_NTL}/lib/libntl.a ${LIGHTSOUT_NTL}/lib/libgf2x.a)
  # FLINT may load the system's NTL, which must not be mixed with this one.
  add_link_options(LINKER:--exclude-libs,ALL)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lightsout_bench ${sources})
target_include_directories(lightsout_bench PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(lightsout_bench PRIVATE
                           LIGHTSOUT_COMMAND="$<TARGET_FILE:lightsout_command>")
target_link_libraries(lightsout_bench PRIVATE lightsout::lightsout lightsout_settings lightsout::flint
                      benchmark::benchmark fmt::fmt ${M4RI_LIBRARY} ${NTL_LIBRARY})
lightsout_join_sources(lightsout_bench)
add_dependencies(lightsout_bench lightsout_command)
if(TARGET lightsout_mpi AND MPIEXEC_EXECUTABLE)
  set_property(SOURCE long_runs.cpp
               PROPERTY COMPILE_DEFINITIONS LIGHTSOUT_MPIRUN="${MPIEXEC_EXECUTABLE}")
endif()
