file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
# These folders hold programs of their own.
file(GLOB_RECURSE programs client/*.cpp cross/*.cpp faults/*.cpp fuzz/*.cpp proofs/*.cpp
     recount/*.cpp wrong_methods/*.cpp)
list(REMOVE_ITEM sources ${programs})
add_executable(lightsout_tests ${sources})
target_include_directories(lightsout_tests PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(lightsout_tests PRIVATE
                           LIGHTSOUT_COMMAND="$<TARGET_FILE:lightsout_command>"
                           LIGHTSOUT_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(lightsout_tests PRIVATE lightsout::lightsout lightsout_settings Catch2::Catch2
                      nlohmann_json::nlohmann_json)
# Assertions make long functions, which are slow to optimise and gain little from it.
target_compile_options(lightsout_tests PRIVATE -O0)
# The oracles take most of the tests' time, and are not what the sanitizers are to watch.
set_property(SOURCE support/oracle.cpp modular/oracle.cpp
             PROPERTY COMPILE_OPTIONS -O3 -fno-sanitize=all)
lightsout_join_sources(lightsout_tests)
set_property(SOURCE support/main.cpp PROPERTY COMPILE_DEFINITIONS CATCH_CONFIG_RUNNER)
add_dependencies(lightsout_tests lightsout_command)
add_subdirectory(fuzz)

# The command's own objects, linked once more with faults for --check to catch.
add_executable(lightsout_wrong wrong_methods/faults.cpp)
target_include_directories(lightsout_wrong PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(lightsout_wrong PRIVATE lightsout_command_objects)
add_dependencies(lightsout_tests lightsout_wrong)
target_compile_definitions(lightsout_tests PRIVATE LIGHTSOUT_WRONG="$<TARGET_FILE:lightsout_wrong>")

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # It is loaded ahead of the sanitizers' runtime, so it must not need that.
  add_library(lightsout_faults MODULE faults/module.cpp)
  target_compile_options(lightsout_faults PRIVATE -fno-sanitize=all -U_FORTIFY_SOURCE)
  target_link_options(lightsout_faults PRIVATE -fno-sanitize=all)
  target_link_libraries(lightsout_faults PRIVATE ${CMAKE_DL_LIBS})
  add_dependencies(lightsout_tests lightsout_faults)
  target_compile_definitions(lightsout_tests PRIVATE LIGHTSOUT_FAULTS="$<TARGET_FILE:lightsout_faults>")
endif()
if(TARGET lightsout_mpi AND MPIEXEC_EXECUTABLE)
  target_compile_definitions(lightsout_tests PRIVATE LIGHTSOUT_MPIRUN="${MPIEXEC_EXECUTABLE}")
endif()

# The AVX-512 sets once more, with SIMDe standing in for the instructions, so that their logic is
# tested on any CPU.
find_path(SIMDE_INCLUDE_DIR simde/x86/gfni.h)
if(SIMDE_INCLUDE_DIR)
  lightsout_add_kernel_set(emulated_avx512 64 four_russians)
  lightsout_add_kernel_set(emulated_avx512_gfni 64 gfni -DEMULATE_GFNI)
  foreach(set lightsout_kernels_emulated_avx512 lightsout_kernels_emulated_avx512_gfni)
    target_include_directories(${set} SYSTEM PRIVATE kernels/emulation ${SIMDE_INCLUDE_DIR})
    # SIMDe asks Clang to vectorise loops that it cannot.
    target_compile_options(${set} PRIVATE -O1 -include immintrin.h
                           $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-pass-failed>)
    set_target_properties(${set} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_link_libraries(lightsout_tests PRIVATE ${set})
  endforeach()
  target_compile_definitions(lightsout_tests PRIVATE LIGHTSOUT_EMULATED_SETS)
endif()

include(Catch)
if(LIGHTSOUT_SANITIZE)
  target_compile_definitions(lightsout_tests PRIVATE LIGHTSOUT_SANITIZED)
  # AddressSanitizer reserves terabytes of addresses, and MPI libraries leak.
  catch_discover_tests(lightsout_tests TEST_SPEC "~[address-limit]~[long]~[mpi]")
  catch_discover_tests(lightsout_tests TEST_SPEC "~[address-limit]~[long][mpi]"
                       PROPERTIES ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
else()
  catch_discover_tests(lightsout_tests)
endif()

if(CMAKE_NM AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_test(NAME "no kernel set shares a function with other code"
           COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/kernels/no_shared_functions.sh ${CMAKE_NM}
                   ${LIGHTSOUT_KERNEL_SET_OBJECTS} COMMAND_EXPAND_LISTS)
endif()

# The whole proof is long, so the test rules out only a lower peak.
file(GLOB proof_sources CONFIGURE_DEPENDS proofs/*.cpp)
add_executable(lightsout_square_23 ${proof_sources})
target_include_directories(lightsout_square_23 PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(lightsout_square_23 PRIVATE $<$<CONFIG:Release>:-O3>)
lightsout_join_sources(lightsout_square_23)
target_link_libraries(lightsout_square_23 PRIVATE lightsout::lightsout lightsout_settings)
add_dependencies(lightsout_tests lightsout_square_23)
add_test(NAME "no 23x23 board needs more than 263 presses" COMMAND lightsout_square_23 10)

file(GLOB recount_sources CONFIGURE_DEPENDS recount/*.cpp)
add_executable(lightsout_recount ${recount_sources})
target_include_directories(lightsout_recount PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(lightsout_recount PRIVATE $<$<CONFIG:Release>:-O3>)
lightsout_join_sources(lightsout_recount)
add_dependencies(lightsout_tests lightsout_recount)
if(NOT LIGHTSOUT_SANITIZE)
  add_test(NAME "plain programs confirm the results, and refuse false ones"
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/results_test.sh $<TARGET_FILE:lightsout_recount>)
endif()

add_test(NAME "docs/commands.md is what --help says"
         COMMAND ${PROJECT_SOURCE_DIR}/scripts/reference.sh --check
                 $<TARGET_FILE:lightsout_command>)
add_test(NAME "bash completes commands, options and values"
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command/completion_test.sh
                 $<TARGET_FILE:lightsout_command>)

if(NOT LIGHTSOUT_SANITIZE)
  add_test(NAME "the release's command lines print what they did"
           COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/release/replay.py
                   $<TARGET_FILE:lightsout_command>)
  add_test(NAME "the plots draw what their tables hold"
           COMMAND ${CMAKE_COMMAND} -E env LIGHTSOUT_COMMAND=$<TARGET_FILE:lightsout_command>
                   python3 ${CMAKE_CURRENT_SOURCE_DIR}/scripts/plot_test.py)
  add_test(NAME "the manual's commands print what it shows"
           COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/scripts/manual_test.py
                   $<TARGET_FILE:lightsout_command>)
endif()
