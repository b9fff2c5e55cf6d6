// The loops between a number for each cell and 64 cells to a word. They know nothing of Python.
#pragma once

#include <cstddef>
#include <cstdint>

#include <lightsout/base/context.hpp>
#include <lightsout/gf2/bit_matrix.hpp>

namespace lightsout::python {

/// Integers in the machine's byte order, of 1, 2, 4 or 8 bytes. The steps are in bytes.
struct StridedNumbers {
  const char* first;
  std::size_t bytes;
  std::ptrdiff_t row_step;
  std::ptrdiff_t step;
};

/// Fills `bits` with their parities, and returns whether every number was 0 or 1.
bool pack_numbers(const StridedNumbers& numbers, BitMatrix& bits, const Context& context);

/// Writes a byte for each bit.
void unpack_bytes(const BitMatrix& bits, std::uint8_t* out, const Context& context);

/// For the bindings' own long loops.
void stop_if_asked(const Context& context);

}  // namespace lightsout::python
