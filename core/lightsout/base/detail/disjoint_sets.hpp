#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace lightsout::detail {

/// Numbers from 0, each at first in a set of its own.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : earlier_(size) {
    std::iota(earlier_.begin(), earlier_.end(), 0);
  }

  /// The least member of its set.
  std::size_t first(std::size_t at) {
    while (earlier_[at] != at) at = earlier_[at] = earlier_[earlier_[at]];
    return at;
  }

  /// Whether they were in different sets.
  bool join(std::size_t a, std::size_t b) {
    a = first(a), b = first(b);
    earlier_[std::max(a, b)] = std::min(a, b);
    return a != b;
  }

  /// `first` of each number.
  std::vector<std::size_t> firsts() && {
    for (std::size_t& earlier : earlier_) earlier = earlier_[earlier];
    return std::move(earlier_);
  }

 private:
  std::vector<std::size_t> earlier_;
};

}  // namespace lightsout::detail
