#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace lightsout {

/// A matrix of integers, by its entries. Those at one place add up.
struct IntegerMatrix {
  struct Entry {
    std::size_t row;
    std::size_t col;
    std::int64_t value;
  };

  std::size_t rows = 0;
  std::size_t cols = 0;
  std::vector<Entry> entries = {};
};

}  // namespace lightsout
