#pragma once

#include <span>
#include <string>
#include <vector>

#include <lightsout/gf2/bit_matrix.hpp>
#include <lightsout/minimal/detail/record.hpp>

namespace lightsout::detail {

/// Sets of positions that partition them all.
using Orbits = std::vector<std::vector<std::uint32_t>>;

/// Turns each block of positions by a step that divides its length. The shifts of a torus, of a
/// cyclic code, and of a matrix made of circulants are such.
struct Rotation {
  std::size_t operator()(std::size_t at) const { return at - at % block + (at + step) % block; }
  BitVector operator()(const BitVector& vector) const;
  std::size_t order() const { return block / step; }

  std::size_t block;
  std::size_t step;
};

/// For each length of block, the least step that keeps both row spaces. Those are in reduced
/// echelon form.
std::vector<Rotation> rotations_of(const BitMatrix& code, const BitMatrix& subcode);

Orbits orbits_under(std::span<const Rotation> rotations, std::size_t size);

/// Offers the record the lightest words of the code, which the rotation keeps, by a transform of
/// one part of it from each orbit of parts. The name is as for `search_by_transform`.
void search_by_folded_transform(const BitMatrix& code, const Rotation& rotation, Record& record,
                                const std::string& name, const Context& context);

}  // namespace lightsout::detail
