# How the project's own sources are compiled. None of it reaches a parent project or a client.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Sources need not wait for the libraries that their target links.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
add_compile_options(-Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
                    -fno-semantic-interposition $<$<BOOL:${LIGHTSOUT_WERROR}>:-Werror>)

# Outside the inner loops, -O3 only makes the build longer.
add_compile_options($<$<CONFIG:Release>:-O2>)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # It takes every joined source for a header.
  add_compile_options(-Wno-subobject-linkage)
  # Collecting its garbage less often saves it a tenth of its time. The unit is a kilobyte.
  add_compile_options(--param=ggc-min-heapsize=524288)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # These misfire inside std::string and std::optional.
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

if(LIGHTSOUT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
