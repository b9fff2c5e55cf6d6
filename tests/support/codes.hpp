#pragma once

#include <array>
#include <vector>

#include <lightsout/gf2/bit_matrix.hpp>

namespace lightsout::test {

/// The checks and the stabilizers of a bicycle code, from the exponents of two polynomials.
inline std::array<BitMatrix, 2> bicycle(std::size_t rows, std::size_t cols,
                                        const std::vector<std::array<std::size_t, 3>>& terms) {
  const std::size_t cells = rows * cols;
  std::array<BitMatrix, 2> code = {BitMatrix(cells, 2 * cells), BitMatrix(cells, 2 * cells)};
  for (std::size_t cell = 0; cell < cells; ++cell) {
    for (const auto& [half, down, right] : terms) {
      const std::size_t other = (cell / cols + down) % rows * cols + (cell + right) % cols;
      code[0].flip(cell, half * cells + other);
      code[1].flip(other, (1 - half) * cells + cell);
    }
  }
  return code;
}

/// That of Bravyi and others with 12 `rows` qubits, whose distance is `rows`: 6 or 12.
inline std::array<BitMatrix, 2> published_bicycle(std::size_t rows) {
  return bicycle(rows, 6, {{0, 3, 0}, {0, 0, 1}, {0, 0, 2}, {1, 0, 3}, {1, 1, 0}, {1, 2, 0}});
}

}  // namespace lightsout::test
