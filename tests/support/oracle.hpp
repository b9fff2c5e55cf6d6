// Linear algebra and the rules, written the obvious way, with a byte for each entry. None of it
// calls the library's algorithms.
#pragma once

#include <string>
#include <vector>

#include <lightsout/gf2/bit_matrix.hpp>
#include <lightsout/puzzle/puzzle.hpp>

namespace lightsout::test::oracle {

BitMatrix multiply(const BitMatrix& a, const BitMatrix& b);
BitMatrix transpose(const BitMatrix& a);

struct Reduced {
  BitMatrix matrix;
  std::vector<std::size_t> pivots;
};
Reduced reduce(const BitMatrix& a);
std::size_t nullity(const BitMatrix& a);

struct GridSpec {
  Shape shape;
  std::string rule = "plus";  ///< or "stencil"
  Topology topology = Topology::grid;
  BitMatrix stencil = {};
  BitMatrix mask = {};  ///< empty for none
};

/// The lights that each button hits, rising, and each as often as it is hit.
std::vector<std::vector<std::size_t>> hits_by_button(const GridSpec& spec);

/// Entry (light, button) says that the button toggles the light.
BitMatrix matrix_of(const GridSpec& spec);

}  // namespace lightsout::test::oracle
