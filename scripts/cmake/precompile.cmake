# Precompiles the common headers, and any that follow, for a target. CI turns this off, because
# it hides a missing include, and neither ccache nor clang-tidy takes GCC's precompiled headers.
function(lightsout_precompile target)
  if(LIGHTSOUT_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <atomic> <cmath> <functional>
                              <map> <memory> <mutex> <numeric> <optional> <span> <stdexcept>
                              <string> <variant> <vector> <fmt/core.h> ${ARGN})
  endif()
endfunction()
