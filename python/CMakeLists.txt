# The extension module and the command, as a wheel holds them. pyproject.toml drives this.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
# Without a domain, all nanobind modules in a process share their types and exception translators.
nanobind_add_module(_native NB_DOMAIN lightsout NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
target_include_directories(_native PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(_native PRIVATE lightsout::lightsout lightsout_settings fmt::fmt Threads::Threads)
if(NOT APPLE)
  # Another module in the process may hold another version of the library.
  target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL)
endif()

# Only the loops that pack arrays gain from -O3.
set_target_properties(_native nanobind-static PROPERTIES UNITY_BUILD "${LIGHTSOUT_UNITY}"
                      UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(nanobind-static PRIVATE -w)
set_source_files_properties(native/packing.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

nanobind_add_stub(native_stub MODULE _native OUTPUT _native.pyi DEPENDS _native
                  PYTHON_PATH $<TARGET_FILE_DIR:_native> INCLUDE_PRIVATE)

set_target_properties(_native lightsout_command PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS _native LIBRARY DESTINATION lightsout)
install(TARGETS lightsout_command RUNTIME DESTINATION lightsout/bin)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_native.pyi DESTINATION lightsout)
