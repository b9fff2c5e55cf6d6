// Breadth-first searches over words, for puzzles of up to about 20 cells. None of it calls the
// library's algorithms.
#pragma once

#include <vector>

#include <lightsout/gf2/bit_matrix.hpp>

namespace lightsout::test::oracle {

/// For each state of the lights, the fewest presses that make it; -1 if none do. Entry (light,
/// button) says that the button toggles the light.
std::vector<int> fewest_presses(const BitMatrix& matrix);

/// For each state of the lights, the fewest in which it differs from one that presses make.
std::vector<int> fewest_lights_left(const BitMatrix& matrix);

/// For each vector, the least weight in its coset of the rows' span.
std::vector<int> least_weights(const BitMatrix& rows);

}  // namespace lightsout::test::oracle
