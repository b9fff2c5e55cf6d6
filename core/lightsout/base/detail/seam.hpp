// Where the tests of --check spoil a method's result, to see that the check catches it.
#pragma once

#include <algorithm>
#include <cstddef>

namespace lightsout::detail {

template <std::size_t kSize>
struct SeamName {
  constexpr SeamName(const char (&name)[kSize]) { std::copy_n(name, kSize, text); }
  char text[kSize] = {};
};

/// Only tests/wrong_methods sets one, before any work starts.
template <SeamName kName, class Result, class... Inputs>
inline void (*spoiler)(Result&, const Inputs&...) = nullptr;

/// Returns the result. `inputs` are what a spoiler needs to know of the call.
template <SeamName kName, class Result, class... Inputs>
Result spoilable(Result result, const Inputs&... inputs) {
  if (const auto spoil = spoiler<kName, Result, Inputs...>) spoil(result, inputs...);
  return result;
}

}  // namespace lightsout::detail
