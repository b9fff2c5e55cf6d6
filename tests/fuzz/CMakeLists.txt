# Each targets/NAME.cpp is a libFuzzer target, which starts from the files in seeds/NAME. Every build
# knows these sources, for the linters, but only one with the sanitizers can link them.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(lightsout_fuzz EXCLUDE_FROM_ALL ${sources})
lightsout_join_sources(lightsout_fuzz)
target_include_directories(lightsout_fuzz PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(lightsout_fuzz PRIVATE lightsout::lightsout lightsout_settings fmt::fmt
                      nlohmann_json::nlohmann_json PNG::PNG)

if(LIGHTSOUT_SANITIZE AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
  # Coverage of the kernels, which are targets of their own, would only slow the search down.
  foreach(target lightsout lightsout_engines lightsout_modular lightsout_fuzz)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  target_link_options(lightsout_fuzz PRIVATE -fsanitize=fuzzer)
elseif(LIGHTSOUT_SANITIZE)
  # Another compiler borrows Clang's libFuzzer, which then mutates without coverage.
  execute_process(COMMAND clang++ -print-runtime-dir OUTPUT_VARIABLE runtimes
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  find_library(FUZZER_LIBRARY NAMES clang_rt.fuzzer-${CMAKE_SYSTEM_PROCESSOR} clang_rt.fuzzer
               HINTS ${runtimes})
  if(FUZZER_LIBRARY)
    target_link_libraries(lightsout_fuzz PRIVATE ${FUZZER_LIBRARY})
  endif()
  target_compile_options(lightsout_fuzz PRIVATE -O0)
endif()
