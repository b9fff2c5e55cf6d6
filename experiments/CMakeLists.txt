find_package(Boost CONFIG REQUIRED COMPONENTS program_options)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(lightsout_command_objects OBJECT ${sources})
lightsout_join_sources(lightsout_command_objects)
target_link_libraries(lightsout_command_objects
                      PUBLIC lightsout::lightsout lightsout_settings Boost::program_options)
# It only translates, so it is quicker to compile and no slower to run.
target_compile_options(lightsout_command_objects PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(lightsout_command)
target_link_libraries(lightsout_command PRIVATE lightsout_command_objects)
set_target_properties(lightsout_command PROPERTIES OUTPUT_NAME lightsout
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

file(RELATIVE_PATH module_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/lightsout)
target_compile_definitions(lightsout_command_objects PRIVATE
                           LIGHTSOUT_MODULE_FOLDER="${module_folder}")

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_CXX_FOUND)
  add_library(lightsout_mpi MODULE
              ${PROJECT_SOURCE_DIR}/core/lightsout/runs/detail/cluster/mpi/module.cpp)
  set_target_properties(lightsout_mpi PROPERTIES PREFIX "" OUTPUT_NAME lightsout-mpi
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(lightsout_mpi PRIVATE ${PROJECT_SOURCE_DIR}/core)
  target_link_libraries(lightsout_mpi PRIVATE MPI::MPI_CXX)
  add_dependencies(lightsout_command lightsout_mpi)
else()
  message(STATUS "MPI was not found, so the command will not run under mpirun")
endif()
