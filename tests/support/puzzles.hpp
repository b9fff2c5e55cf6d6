// Random puzzles, each beside the oracle's matrix for it.
#pragma once

#include <lightsout/methods/method.hpp>
#include <lightsout/puzzle/puzzle.hpp>

#include "tests/support/oracle.hpp"
#include "tests/support/random.hpp"

namespace lightsout::test {

struct Specimen {
  Puzzle puzzle;
  BitMatrix matrix;
  std::string description;
};

Specimen specimen_of(const oracle::GridSpec& spec);

/// Every rule that takes any size, and an asymmetric stencil, on every topology.
std::vector<oracle::GridSpec> every_rule_and_topology(const Shape& shape);

/// A grid, a solid, a masked grid, a graph or a list of buttons, of up to about side^2 cells.
Specimen random_specimen(Random& random, std::size_t side);

/// Automatic, and each other method that fits.
std::vector<Method> methods_for(const Puzzle& puzzle);

}  // namespace lightsout::test
