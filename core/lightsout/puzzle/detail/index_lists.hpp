#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace lightsout::detail {

/// Many short lists of indices in one array: the rows of a sparse matrix.
class IndexLists {
 public:
  using Index = std::uint32_t;

  /// `for_each_entry(add)` calls `add(list, index)` for every entry. It runs twice.
  template <class ForEachEntry>
  IndexLists(std::size_t lists, ForEachEntry for_each_entry) : starts_(lists + 2) {
    for_each_entry([this](std::size_t list, std::size_t /*index*/) { ++starts_[list + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(starts_.back());
    // Filling moves each list's start, kept one place up, to its end: the next list's start.
    for_each_entry([this](std::size_t list, std::size_t index) {
      entries_[starts_[list + 1]++] = static_cast<Index>(index);
    });
    starts_.pop_back();
  }

  std::size_t size() const { return starts_.size() - 1; }
  std::size_t entries() const { return entries_.size(); }
  std::span<const Index> operator[](std::size_t list) const {
    return {entries_.data() + starts_[list], starts_[list + 1] - starts_[list]};
  }

 private:
  std::vector<std::size_t> starts_;
  std::vector<Index> entries_;
};

/// Leaves each edge once, with its greater end first.
inline void sort_edges(std::vector<std::pair<std::uint32_t, std::uint32_t>>& edges) {
  for (auto& [a, b] : edges) {
    if (a < b) std::swap(a, b);
  }
  std::sort(edges.begin(), edges.end());
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
}

}  // namespace lightsout::detail
