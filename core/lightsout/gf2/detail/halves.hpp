#pragma once

#include <lightsout/gf2/polynomial.hpp>

namespace lightsout::detail {

/// p = even^2 + x odd^2.
struct Halves {
  Polynomial even;
  Polynomial odd;
};

Halves halves_of(const Polynomial& p);

}  // namespace lightsout::detail
