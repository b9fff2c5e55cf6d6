#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include <lightsout/gf2/bit_matrix.hpp>

namespace lightsout::proof {

/// A subspace of the vectors of 14 bits, as the list of its vectors in the order of their
/// coordinates.
class Span {
 public:
  unsigned dimension() const { return std::countr_zero(vectors_.size()); }
  const std::vector<Word>& vectors() const { return vectors_; }

  bool contains(Word vector) const { return vector == 0 || places_[vector] != 0; }
  /// The vector must be in the span.
  Word coordinates(Word vector) const { return places_[vector]; }

  /// Makes it the next basis vector, unless it is in the span already.
  bool add(Word vector) {
    if (contains(vector)) return false;
    for (std::size_t i = 0, count = vectors_.size(); i < count; ++i)
      places_[vectors_.emplace_back(vectors_[i] ^ vector)] = static_cast<std::uint16_t>(count + i);
    return true;
  }

 private:
  std::vector<Word> vectors_ = {0};
  std::vector<std::uint16_t> places_ = std::vector<std::uint16_t>(1 << 14);
};

inline int sign_at(Word type, Word picks) { return std::popcount(type & picks) % 2 == 0 ? 1 : -1; }

}  // namespace lightsout::proof
