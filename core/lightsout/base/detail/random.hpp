#pragma once

#include <cstdint>

namespace lightsout::detail {

/// SplitMix64. The standard generators are linear over GF(2), which would show in a large board.
class Random {
 public:
  Random(std::uint64_t seed, std::uint64_t index) : state_(seed) {
    state_ = (*this)() ^ index, state_ = (*this)();
  }

  std::uint64_t operator()() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  }

  /// Uniform below `count`, which is not 0.
  std::uint64_t below(std::uint64_t count) {
    const std::uint64_t surplus = -count % count;
    std::uint64_t value = (*this)();
    while (value < surplus) value = (*this)();
    return value % count;
  }

 private:
  std::uint64_t state_;
};

}  // namespace lightsout::detail
