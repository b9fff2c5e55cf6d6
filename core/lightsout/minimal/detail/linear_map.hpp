#pragma once

#include <array>
#include <vector>

#include <lightsout/gf2/bit_matrix.hpp>

namespace lightsout::detail {

/// A linear map from the bits of an integer to values with ^, by a table for each byte.
template <class Value>
class LinearMap {
 public:
  LinearMap() = default;

  /// `image(i)` is that of bit i.
  template <class Image>
  LinearMap(std::size_t bits, Image image) : tables_((bits + 7) / 8) {
    for (std::size_t bit = 0; bit < bits; ++bit) {
      const Value added = image(bit);
      std::array<Value, 256>& table = tables_[bit / 8];
      const std::size_t filled = std::size_t{1} << (bit % 8);
      for (std::size_t i = 0; i < filled; ++i) table[filled + i] = table[i] ^ added;
    }
  }

  template <class Bits>
  Value operator()(Bits bits) const {
    Value sum{};
    for (const std::array<Value, 256>& table : tables_) {
      sum = sum ^ table[static_cast<unsigned char>(bits)];
      bits >>= 8;
    }
    return sum;
  }

 private:
  std::vector<std::array<Value, 256>> tables_;
};

struct AffineMap {
  LinearMap<Word> linear;
  Word constant;

  Word operator()(Word point) const { return linear(point) ^ constant; }
};

}  // namespace lightsout::detail
