// Under free play the states fall into classes, and a state reaches exactly those of its own.
#pragma once

#include <lightsout/methods/method.hpp>

namespace lightsout {

/// Each is a matrix with a set of lights in each row.
struct StateClasses {
  /// Two states are in one class exactly when they have the same parity on each of these.
  BitMatrix checks;
  /// Single lights. Their sums are one state from each class.
  BitMatrix representatives;
  /// A basis of the changes that presses can make.
  BitMatrix changes;
  /// The lights that presses can toggle with no other.
  BitVector alone;
};

}  // namespace lightsout
