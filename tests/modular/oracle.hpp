// Linear algebra mod K, written the obvious way. None of it calls the library's algorithms.
#pragma once

#include <map>

#include <lightsout/puzzle/puzzle.hpp>

#include "tests/support/random.hpp"

namespace lightsout::test {

using Numbers = std::vector<std::int64_t>;
/// A row for each light, and a column for each button.
using Matrix = std::vector<Numbers>;

struct ModularSpecimen {
  Puzzle puzzle;
  Matrix matrix;
  std::string description;
};

/// Every named rule and a stencil of integers on every topology, some with holes; a solid; a
/// triangle and a hexagon; a graph; and a matrix of integers. Each has at most `most` buttons.
std::vector<ModularSpecimen> every_geometry(Random& random, std::size_t most);

namespace oracle {

Numbers times(const Matrix& a, const Numbers& x, std::int64_t modulus);
Matrix transpose(const Matrix& a);

/// For each button, the number of its presses in some basis that change no light. It is found by
/// Euclid's algorithm on rows and columns, until the matrix is diagonal.
Numbers quiet_orders(Matrix a, std::int64_t modulus);

/// Tries every way to press, and gives each change that is possible its shortest solutions.
std::map<Numbers, std::vector<Numbers>> shortest_solutions(const Matrix& a, std::int64_t modulus);

/// By the sum over all permutations, with a table of minors.
std::int64_t determinant(const Matrix& a);

}  // namespace oracle
}  // namespace lightsout::test
