#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace lightsout {

/// One of K parts of a sweep.
struct Shard {
  /// "I/K", with I from 1. Throws InputError.
  static Shard parse(std::string_view text);
  std::string text() const;

  std::uint64_t index;  ///< from 0
  std::uint64_t count;
};

}  // namespace lightsout
