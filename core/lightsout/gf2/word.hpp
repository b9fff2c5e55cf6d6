// Bits are packed low bit first: bit i is bit i % 64 of word i / 64.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lightsout {

using Word = std::uint64_t;
inline constexpr std::size_t kWordBits = 64;

constexpr std::size_t words_for(std::size_t bits) {
  return bits / kWordBits + (bits % kWordBits != 0 ? 1 : 0);
}

}  // namespace lightsout
