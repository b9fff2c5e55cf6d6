find_package(Boost CONFIG REQUIRED COMPONENTS program_options)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(lightsout_command ${sources})
set_target_properties(lightsout_command PROPERTIES OUTPUT_NAME lightsout
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(lightsout_command PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(lightsout_command PRIVATE lightsout::lightsout Boost::program_options
                      OpenMP::OpenMP_CXX fmt::fmt)
