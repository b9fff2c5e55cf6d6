# Makes the target lightsout::flint, if FLINT 2.9 or later is found. Version 2 has no package file,
# and the headers of either version include GMP's.
find_path(FLINT_INCLUDE_DIR flint/nmod.h)
find_library(FLINT_LIBRARY flint)
find_path(GMP_INCLUDE_DIR gmp.h)
find_library(GMP_LIBRARY gmp)
if(FLINT_INCLUDE_DIR AND FLINT_LIBRARY AND GMP_INCLUDE_DIR AND GMP_LIBRARY
   AND NOT TARGET lightsout::flint)
  add_library(lightsout::flint INTERFACE IMPORTED GLOBAL)
  set_target_properties(lightsout::flint PROPERTIES
                        INTERFACE_INCLUDE_DIRECTORIES "${FLINT_INCLUDE_DIR};${GMP_INCLUDE_DIR}"
                        INTERFACE_LINK_LIBRARIES "${FLINT_LIBRARY};${GMP_LIBRARY}")
endif()
