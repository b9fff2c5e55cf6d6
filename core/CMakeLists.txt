# Headers under a detail/ folder are internal; the others are the library's interface.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS lightsout/*.cpp)
add_library(lightsout STATIC ${sources} ${LIGHTSOUT_KERNEL_SET_OBJECTS}
            $<TARGET_OBJECTS:lightsout_kernels_dispatch>)
add_library(lightsout::lightsout ALIAS lightsout)
target_compile_features(lightsout PUBLIC cxx_std_20)
target_include_directories(lightsout PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                     PRIVATE ${PROJECT_SOURCE_DIR})
# nlohmann-json is all headers, so the installed library does not need it.
target_link_libraries(lightsout PRIVATE OpenMP::OpenMP_CXX fmt::fmt
                      $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> PNG::PNG)
# iconv is part of the C library on Linux.
if(NOT Iconv_IS_BUILT_IN)
  target_link_libraries(lightsout PRIVATE ${Iconv_LIBRARIES})
  target_include_directories(lightsout SYSTEM PRIVATE ${Iconv_INCLUDE_DIRS})
endif()
lightsout_precompile(lightsout)
set_property(SOURCE lightsout/base/machine.cpp
             PROPERTY COMPILE_DEFINITIONS LIGHTSOUT_VERSION="${PROJECT_VERSION}")
