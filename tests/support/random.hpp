#pragma once

#include <cstdint>
#include <cstdlib>

#include <lightsout/gf2/bit_matrix.hpp>

#include "tests/support/brief.hpp"

namespace lightsout::test {

/// `count` times LIGHTSOUT_TEST_SCALE, for a longer run of the property tests.
inline int full_rounds(int count) {
  const char* scale = std::getenv("LIGHTSOUT_TEST_SCALE");
  return scale == nullptr ? count : count * static_cast<int>(std::strtol(scale, nullptr, 10));
}

/// The same, or a quarter in a brief run. A test that must meet rare cases takes them in full.
inline int rounds(int count) { return full_rounds(is_brief() ? (count + 3) / 4 : count); }

/// SplitMix64: the same on every platform, and not linear over GF(2).
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  Word word() {
    Word z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  }
  std::size_t between(std::size_t least, std::size_t most) {
    return least + word() % (most - least + 1);
  }
  bool chance(unsigned percent) { return word() % 100 < percent; }

  BitMatrix matrix(std::size_t rows, std::size_t cols, unsigned percent = 50) {
    BitMatrix result(rows, cols);
    for (std::size_t r = 0; r < rows; ++r) {
      for (std::size_t c = 0; c < cols; ++c) result.set(r, c, chance(percent));
    }
    return result;
  }
  BitVector vector(std::size_t size) { return matrix(1, size).row_vector(0); }

 private:
  std::uint64_t state_;
};

}  // namespace lightsout::test
