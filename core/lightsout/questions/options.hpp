#pragma once

#include <lightsout/methods/method.hpp>

namespace lightsout {

/// How a question is answered.
struct Options {
  Method method = Method::automatic;
  /// Whether the answer is also replayed, and found by a second method. A difference throws
  /// CheckError.
  bool check = false;
};

}  // namespace lightsout
