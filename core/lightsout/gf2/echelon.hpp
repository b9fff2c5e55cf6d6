// Gaussian elimination, in place.
#pragma once

#include <vector>

#include <lightsout/base/context.hpp>
#include <lightsout/gf2/bit_matrix.hpp>

namespace lightsout {

enum class Echelon {
  row,      ///< each row starts further right than the one above, and zero rows come last
  reduced,  ///< also, a pivot is the only one in its column; this form is unique
};

/// Brings `matrix` to echelon form, and returns the pivot column of each nonzero row.
/// Beside the matrix it takes at most 2 MiB a thread. If cancelled, it leaves the entries
/// undefined.
std::vector<std::size_t> echelonize(BitMatrix& matrix, Echelon form = Echelon::row,
                                    const Context& context = {});

/// The same by one row addition at a time: the readable reference, and many times slower.
std::vector<std::size_t> echelonize_plain(BitMatrix& matrix, Echelon form = Echelon::row);

}  // namespace lightsout
